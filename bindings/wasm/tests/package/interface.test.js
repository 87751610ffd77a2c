import assert from "node:assert/strict";
import { createHash } from "node:crypto";
import { test } from "node:test";
import { inspect } from "node:util";
import { serialize } from "node:v8";
import { runInNewContext } from "node:vm";
import * as full from "oddcurve";
import * as edwards from "oddcurve/ed25519";
import * as small from "oddcurve/jq255";
import * as montgomery from "oddcurve/x25519";
import { filled, refuses, text } from "./support.js";

const { ed25519, jq255e, jq255s, p224, x25519 } = full;
const data = text("data");
const digest = createHash("blake2s256").update(data).digest();
const schemes = [
  ...Object.entries(full),
  ...Object.entries({ ...small, ...edwards, ...montgomery }).map(([name, scheme]) => [
    `small ${name}`,
    scheme,
  ]),
];
const having = (member) => schemes.filter(([, scheme]) => member in scheme);

test("the exports", () => {
  assert.deepEqual(Object.keys(edwards), ["OddcurveError", "ed25519"]);
  assert.deepEqual(Object.keys(montgomery), ["OddcurveError", "x25519"]);
  assert.deepEqual(Object.keys(small), ["OddcurveError", "jq255e", "jq255s"]);
  const names = "OddcurveError do255e do255s ed25519 jq255e jq255s p224 ristretto255 x25519";
  assert.deepEqual(Object.keys(full), [...names.split(" "), "decodeLine", "encodeLine"].sort());
  assert.deepEqual(
    ["SigningKey", "ExchangeKey", "ibs", "batch", "seal", "Element"].map((m) => having(m).length),
    [8, 9, 5, 8, 3, 5],
  );
});

for (const [name, { SigningKey, VerifyingKey }] of having("SigningKey")) {
  test(`${name} signs and verifies`, () => {
    const key = SigningKey.generate();
    assert.notDeepEqual(key.toBytes(), SigningKey.generate().toBytes());
    const signature = key.sign(data);
    assert.deepEqual(SigningKey.fromBytes(key.toBytes()).sign(data), signature);

    const publicKey = VerifyingKey.fromBytes(key.verifyingKey().toBytes());
    for (const verifier of [publicKey, publicKey.prepare()]) {
      assert.deepEqual(verifier.toBytes(), publicKey.toBytes());
      verifier.verify(data, signature);
      refuses(() => verifier.verify(text("other"), signature), "BadSignature");
      refuses(() => verifier.verify(data, signature.subarray(1)), "Length");
      refuses(() => verifier.verify(data, filled(signature.length, 255)), "ScalarOutOfRange");
    }
    refuses(() => VerifyingKey.fromBytes(filled(32, 255)), "ElementOutOfRange");
    refuses(() => SigningKey.fromBytes(filled(31, 1)), "Length");
    refuses(() => SigningKey.fromRandomBytes(filled(33, 1)), "Length");
  });
}

for (const [name, { ExchangeKey }] of having("ExchangeKey")) {
  test(`${name} exchanges a key`, () => {
    const [alice, bob] = [ExchangeKey.generate(), ExchangeKey.generate()];
    const secret = ExchangeKey.fromBytes(alice.toBytes()).exchange(bob.publicKey());
    assert.deepEqual(bob.exchange(alice.publicKey()), secret);
    assert.notDeepEqual(bob.exchange(bob.publicKey()), secret);
    refuses(() => alice.exchange(filled(31, 1)), "Length");
  });
}

for (const [name, { ibs }] of having("ibs")) {
  test(`${name} signs by identity`, () => {
    const [master, alice] = [ibs.MasterKey.generate(), text("alice")];
    const authority = ibs.MasterPublicKey.fromBytes(master.publicKey().toBytes());
    const encoding = ibs.MasterKey.fromBytes(master.toBytes()).extract(alice).toBytes();
    const key = ibs.UserKey.fromBytes(authority, alice, encoding);
    assert.deepEqual(key.identity(), alice);
    key.masterPublicKey().verify(alice, data, key.sign(data));
    refuses(() => authority.verify(text("bob"), data, key.sign(data)), "BadSignature");
    refuses(() => ibs.UserKey.fromBytes(authority, text("bob"), encoding), "KeyMismatch");
  });
}

test("a signature holds in its own mode only", () => {
  const families = [
    [jq255e, [{}, { raw: true }, { prehashed: "SHA-256" }, { prehashed: { custom: "other" } }]],
    [ed25519, [{}, { context: data }, { ph: true }, { ph: true, context: data }]],
  ];
  for (const [scheme, modes] of families) {
    const key = scheme.SigningKey.generate();
    for (const signed of modes) {
      for (const mode of modes) {
        const verify = () => key.verifyingKey().verify(digest, key.sign(digest, signed), mode);
        if (mode === signed) verify();
        else refuses(verify, "BadSignature");
      }
    }
  }
});

test("each hash function has the specification's name", () => {
  const key = jq255e.SigningKey.generate();
  const names = "-224 -256 -384 -512 -512/224 -512/256 3-224 3-256 3-384 3-512".split(" ");
  for (const prehashed of names.map((name) => `SHA${name}`)) {
    const custom = prehashed.toLowerCase().replace(/\W/g, "");
    const zeros = filled(prehashed.slice(-3) / 8, 0);
    assert.deepEqual(key.sign(zeros, { prehashed }), key.sign(zeros, { prehashed: { custom } }));
  }
  assert.deepEqual(key.sign(digest, { prehashed: { custom: "blake2s" } }), key.sign(data));
});

test("refusals name their cause", () => {
  refuses(() => jq255e.SigningKey.fromBytes(filled(32, 0)), "ZeroKey");
  refuses(() => jq255e.VerifyingKey.fromBytes(filled(32, 0)), "Identity");
  refuses(() => x25519.ExchangeKey.generate().exchange(filled(32, 0)), "SmallOrder");
  refuses(() => p224.compress(Uint8Array.of(4, ...filled(56, 1))), "NotOnCurve");
  refuses(() => ed25519.SigningKey.generate().sign(data, { context: text("") }), "InvalidContext");
  const unnamed = { prehashed: { custom: "" } };
  refuses(() => jq255e.SigningKey.generate().sign(data, unnamed), "InvalidHashName");
  assert.throws(() => jq255e.SigningKey.fromBytes(data), full.OddcurveError);
  assert.throws(() => small.jq255e.SigningKey.fromBytes(data), full.OddcurveError);
  assert.ok(!(new Error() instanceof full.OddcurveError));
  assert.throws(() => jq255e.SigningKey.fromBytes(data), /expected 32 bytes, found 4/);
});

test("only bytes are taken for bytes", () => {
  const key = jq255e.SigningKey.generate();
  for (const wrong of ["data", [1], 4, null, undefined, new ArrayBuffer(4), new Uint16Array(4)]) {
    assert.throws(() => key.sign(wrong), /^TypeError: data must be a Uint8Array/);
    assert.throws(() => jq255e.SigningKey.fromBytes(wrong), TypeError);
  }
  for (const same of [Buffer.from("data"), runInNewContext("Uint8Array.of(100, 97, 116, 97)")]) {
    assert.deepEqual(key.sign(same), key.sign(data));
  }
  assert.throws(() => key.sign(new Uint8Array(2 ** 29 + 1)), RangeError);
});

test("no option is ignored", () => {
  const key = jq255e.SigningKey.generate();
  const wrong = [{ context: data }, { raw: 1 }, { raw: true, prehashed: "SHA-256" }];
  for (const options of [...wrong, { prehashed: "sha256" }, { seed: "seed" }, data, "raw", null]) {
    assert.throws(() => key.sign(data, options), TypeError);
  }
  assert.throws(() => ed25519.SigningKey.generate().sign(data, { seed: data }), TypeError);
  const inherited = Object.create({ raw: true });
  refuses(() => key.verifyingKey().verify(data, key.sign(data), inherited), "BadSignature");
  for (const rules of ["zip215", 0, "toString"]) {
    assert.throws(() => ed25519.VerifyingKey.fromBytes(filled(32, 0), { rules }), TypeError);
  }
  const other = jq255s.ibs.MasterKey.generate().publicKey();
  assert.throws(() => jq255e.ibs.UserKey.fromBytes(other, data, filled(64, 1)), TypeError);
});

test("a key shows only its scheme, and cannot be used once freed", () => {
  const key = jq255e.SigningKey.generate();
  assert.equal(inspect(key), "SigningKey { scheme: 'jq255e', hidden: [Getter] }");
  key.free();
  key.free();
  assert.throws(() => key.sign(data), /the key has been freed/);
});

test("no conversion drops a key quietly", () => {
  const [key, master] = [ed25519.SigningKey.generate(), small.jq255e.ibs.MasterKey.generate()];
  const secrets = [key, master, master.extract(data), x25519.ExchangeKey.generate()];
  const publics = [key.verifyingKey(), key.verifyingKey().prepare(), master.publicKey()];
  const conversions = [
    JSON.stringify,
    (key) => JSON.stringify({ key }, ["key"]),
    String,
    (key) => `${key}`,
    (key) => key + "",
    (key) => new TextEncoder().encode(key),
    (key) => structuredClone([key]),
    serialize,
    (key) => ({ ...key }),
  ];
  for (const key of [...secrets, ...publics]) {
    for (const convert of conversions) assert.throws(() => convert(key), /^TypeError: .*toBytes/);
  }
});

test("a digest has its function's length", () => {
  const sha256 = (custom) => ["SHA-256", { custom }];
  for (const [scheme, names] of [
    [small.jq255e, sha256("sha256")],
    [full.do255s, sha256("2.16.840.1.101.3.4.2.1")],
  ]) {
    const key = scheme.SigningKey.generate();
    for (const prehashed of names) {
      const signature = key.sign(digest, { prehashed });
      for (const wrong of [0, 31, 33, 64].map((length) => filled(length, 1))) {
        refuses(() => key.sign(wrong, { prehashed }), "DigestLength");
        for (const verifier of [key.verifyingKey(), key.verifyingKey().prepare()]) {
          refuses(() => verifier.verify(wrong, signature, { prehashed }), "DigestLength");
        }
      }
    }
    refuses(() => key.sign(text(""), { prehashed: { custom: "1.2" } }), "EmptyDigest");
  }
});

test("the module outlasts many errors and a large message", () => {
  const key = jq255e.SigningKey.generate();
  const [publicKey, signature] = [key.verifyingKey(), key.sign(data)];
  for (let i = 0; i < 10_000; i++) refuses(() => publicKey.verify(data, data), "Length");
  const large = filled(1 << 23, 1);
  publicKey.verify(large, key.sign(large));
  publicKey.verify(data, signature);
});
