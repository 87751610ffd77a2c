// Every batch against its single calls.

import assert from "node:assert/strict";
import { test } from "node:test";
import * as oddcurve from "oddcurve";
import * as small from "oddcurve/jq255";
import { accepts, altered, filled, MODES, refuses, text, times } from "./support.js";

const { ed25519, jq255e, jq255s } = oddcurve;
/** More than a chunk of the library's. `LONG` is more than one of the module's. */
const [COUNT, LONG] = [37, 261];
const message = (i, length = 64) => text(String(i).padEnd(length, "."));
const except = (count, ...bad) => times(count, (i) => !bad.includes(i));

for (const [name, modes] of Object.entries(MODES)) {
  const { SigningKey, VerifyingKey, batch } = oddcurve[name];
  const signers = times(3, () => SigningKey.generate());
  const tables = ["Small", "Medium", "Large"];
  const prepared = signers.map((key, i) => key.verifyingKey().prepare({ table: tables[i] }));
  const all = [...modes, { prehashed: "SHA-512" }];

  test(`${name} signs a batch in every mode`, () => {
    const messages = times(COUNT, message);
    for (const mode of name === "ed25519" ? all : [...all, { seed: text("seed") }]) {
      const singly = messages.map((data) => signers[0].sign(data, mode));
      assert.deepEqual(batch.sign(signers[0], messages, mode), singly);
    }
    const short = messages.with(35, text("short"));
    assert.throws(() => batch.sign(signers[0], short, all.at(-1)), {
      code: "DigestLength",
      index: 35,
    });
  });

  test(`${name} verifies a batch in every mode`, () => {
    const lax = name === "ed25519" ? [{ rules: "Zip215" }] : [];
    for (const mode of [...all, ...lax]) {
      const count = mode === all[0] || mode.rules ? LONG : COUNT;
      const messages = times(count, message);
      const keys = times(count, (i) => prepared[i % 3].toBytes());
      const signatures = messages.map((data, i) =>
        signers[i % 3].sign(data, mode.rules ? {} : mode),
      );
      batch.verifyAll(keys, messages, signatures, mode);

      const last = count - 1;
      messages[last] = altered(messages[last]);
      signatures[7] = filled(signatures[7].length, 255);
      keys[5] = keys[5].subarray(1);
      const single = (key, i) =>
        accepts(() => VerifyingKey.fromBytes(key).verify(messages[i], signatures[i], mode));
      assert.deepEqual(keys.map(single), except(count, 5, 7, last));
      assert.deepEqual(batch.verify(keys, messages, signatures, mode), except(count, 5, 7, last));
      assert.throws(() => batch.verifyAll(keys, messages, signatures, mode), {
        name: "OddcurveError",
        code: "Length",
        index: 5,
        message: /^item 5: /,
      });

      const each = times(count, (i) => prepared[i % 3]);
      assert.deepEqual(
        batch.verifyPrepared(each, messages, signatures, mode),
        except(count, 7, last),
      );
      const ofOne = times(count, (i) => i % 3 === 1 && i !== 7 && i !== last);
      assert.deepEqual(batch.verifyPrepared(prepared[1], messages, signatures, mode), ofOne);
    }
  });
}

for (const name of ["jq255e", "jq255s", "do255e", "do255s", "x25519", "p224"]) {
  test(`${name} exchanges a batch`, () => {
    const { ExchangeKey, batch } = oddcurve[name];
    const [key, peers] = [
      ExchangeKey.generate(),
      times(COUNT, () => ExchangeKey.generate().publicKey()),
    ];
    const secrets = peers.map((peer) => key.exchange(peer));
    const results = batch.exchange(key, peers.with(2, filled(32, 0)).with(33, text("short")));
    assert.deepEqual(results, secrets.with(2, null).with(33, null));
    // No result shows another through its buffer.
    assert.equal(results[0].buffer.byteLength, results[0].length);
  });
}

for (const name of ["jq255e", "jq255s", "ristretto255"]) {
  test(`${name} signs and verifies a batch by identity`, () => {
    const { MasterKey, batch } = oddcurve[name].ibs;
    const master = MasterKey.generate();
    const [authority, users] = [master.publicKey(), times(3, (i) => master.extract(message(i)))];
    const [messages, identities] = [times(COUNT, message), times(COUNT, (i) => message(i % 3))];
    for (const options of [{}, { seed: text("seed") }]) {
      const singly = messages.map((data) => users[0].sign(data, options));
      assert.deepEqual(batch.sign(users[0], messages, options), singly);
    }
    const signatures = messages.map((data, i) => users[i % 3].sign(data));
    batch.verifyAll(authority, identities, messages, signatures);
    const devices = times(3, (i) =>
      authority.prepareDevice(message(i), signatures[i], { table: i ? "Small" : "Medium" }),
    );
    devices[0].verify(messages[3], signatures[3]);
    authority.prepare().verify(identities[4], messages[4], signatures[4]);
    refuses(() => devices[0].verify(messages[4], signatures[4]), "BadSignature");
    refuses(
      () => authority.prepare().verify(identities[3], messages[4], signatures[4]),
      "BadSignature",
    );
    refuses(() => authority.prepareDevice(message(0), text("short")), "Length");

    [messages[4], signatures[36]] = [text("other"), text("short")];
    const [columns, expected] = [[identities, messages, signatures], except(COUNT, 4, 36)];
    assert.deepEqual(batch.verify(authority, ...columns), expected);
    assert.deepEqual(batch.verifyPrepared(authority.prepare(), ...columns), expected);
    const each = times(COUNT, (i) => devices[i % 3]);
    assert.deepEqual(batch.verifyPreparedEach(each, messages, signatures), expected);
    assert.throws(() => batch.verifyAll(authority, ...columns), { code: "BadSignature", index: 4 });
  });
}

test("an Ed25519 key verifies under the rules that decoded it", () => {
  // Only ZIP 215 and its like accept this key of small order, and this signature under it.
  const [weak, signature, data] = [filled(32, 0), filled(64, 0), text("data")];
  const key = ed25519.VerifyingKey.fromBytes(weak, { rules: "Zip215" });
  const [prepared, strict] = [key.prepare(), { rules: "Strict" }];
  for (const verifier of [key, prepared]) {
    verifier.verify(data, signature);
    refuses(() => verifier.verify(data, signature, strict), "SmallOrder");
  }
  key.verifier(signature).update(data).finish();
  const { verify, verifyPrepared } = ed25519.batch;
  assert.deepEqual(verify([weak], [data], [signature]), [false]);
  assert.deepEqual(verify([weak], [data], [signature], { rules: "Zip215" }), [true]);
  assert.deepEqual(verifyPrepared([prepared], [data], [signature]), [true]);
  assert.deepEqual(verifyPrepared([prepared], [data], [signature], strict), [false]);
  const mixed = [prepared, ed25519.SigningKey.generate().verifyingKey().prepare()];
  assert.throws(
    () => verifyPrepared(mixed, [data, data], [signature, signature]),
    /different rules/,
  );
});

test("a batch takes any iterables, and may be empty or large", () => {
  const [key, { batch }] = [jq255e.SigningKey.generate(), jq255e];
  const messages = [message(0), Buffer.from("1"), text("")];
  assert.deepEqual(batch.sign(key, new Set(messages).values()), batch.sign(key, messages));
  assert.deepEqual(
    [batch.sign(key, []), batch.verify([], [], []), batch.verifyPrepared([], [], [])],
    [[], [], []],
  );
  const large = [filled(17 << 20, 1), ...messages];
  assert.deepEqual(batch.sign(key, large), [key.sign(large[0]), ...batch.sign(key, messages)]);
});

test("a malformed batch gives no verdicts", () => {
  const [key, data, { batch }] = [jq255e.SigningKey.generate(), text("data"), jq255e];
  const [publicKey, signature] = [key.verifyingKey(), key.sign(data)];
  const [keys, prepared] = [[publicKey.toBytes()], publicKey.prepare()];
  assert.throws(
    () => batch.verifyAll(keys, [data, data], [signature]),
    /^RangeError: messages has/,
  );
  assert.throws(() => batch.verifyAll([], [data], [signature]), RangeError);
  assert.throws(() => batch.verifyPrepared([prepared], [], []), /^RangeError: keys has/);
  for (const empty of [text(""), "", {}, undefined, null, 0]) {
    assert.throws(() => batch.verifyAll(empty, empty, empty), /^TypeError: keys must be an array/);
  }
  assert.throws(() => batch.sign(key, [data, "text"]), /^TypeError: messages\[1\] must be a Uint8/);
  assert.throws(() => batch.sign(key, new Array(2)), TypeError);
  assert.throws(() => batch.verify(keys, [data], [signature], { rules: "Zip215" }), TypeError);
  refuses(() => batch.sign(key, [], { prehashed: { custom: "" } }), "InvalidHashName");
  assert.throws(() => publicKey.prepare({ table: "small" }), /table must be one of/);

  for (const other of [jq255s, small.jq255e].map((scheme) => scheme.SigningKey.generate())) {
    assert.throws(
      () => batch.sign(other, [data]),
      /key must be this entry point's jq255e SigningKey/,
    );
    assert.throws(
      () => batch.exchange(other, keys),
      /key must be this entry point's jq255e ExchangeKey/,
    );
    for (const wrong of [other.verifyingKey().prepare(), publicKey]) {
      assert.throws(() => batch.verifyPrepared(wrong, [data], [signature]), /jq255e PreparedKey/);
      assert.throws(() => batch.verifyPrepared([wrong], [data], [signature]), /keys\[0\] must be/);
    }
  }
  prepared.free();
  assert.throws(() => batch.verifyPrepared(prepared, [data], [signature]), /has been freed/);
});
