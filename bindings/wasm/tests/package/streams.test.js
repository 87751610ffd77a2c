import assert from "node:assert/strict";
import { createHash } from "node:crypto";
import { test } from "node:test";
import * as oddcurve from "oddcurve";
import { altered, filled, MODES, refuses, text } from "./support.js";

const { ed25519, jq255e } = oddcurve;
const data = Uint8Array.from({ length: 5000 }, (_, i) => i * i);
const seed = text("seed");

function* read() {
  for (const [start, end] of [
    [0, 0],
    [0, 1],
    [1, 130],
    [130, 130],
    [130, 5000],
  ]) {
    yield data.subarray(start, end);
  }
}

function feed(stream, pieces = read()) {
  for (const piece of pieces) stream.update(piece);
  return stream.finish();
}

for (const [name, modes] of Object.entries(MODES)) {
  test(`${name}: pieces are signed and verified as the whole is`, () => {
    const key = oddcurve[name].SigningKey.generate();
    for (const mode of modes) {
      const options = name === "ed25519" ? mode : { ...mode, seed };
      const signature = key.sign(data, options);
      assert.deepEqual(key.signInPasses(read, options), signature);
      if (name === "ed25519" ? mode.ph : !mode.raw) {
        assert.deepEqual(feed(key.signer(options)), signature);
      } else {
        assert.throws(() => key.signer(options), /^TypeError: .*signInPasses/);
      }
      const verifier = () => key.verifyingKey().verifier(signature, mode);
      feed(verifier());
      refuses(() => feed(verifier(), [altered(data)]), "BadSignature");
      refuses(() => verifier().finish(), "BadSignature");
    }
    refuses(() => key.verifyingKey().verifier(seed), "Length");
  });
}

for (const name of ["jq255e", "jq255s", "ristretto255"]) {
  test(`${name}: so they are by identity`, () => {
    const key = oddcurve[name].ibs.MasterKey.generate().extract(text("alice"));
    const signature = key.signInPasses(read, { seed });
    assert.deepEqual(signature, key.sign(data, { seed }));
    feed(key.masterPublicKey().verifier(text("alice"), signature));
    refuses(() => feed(key.masterPublicKey().verifier(text("bob"), signature)), "BadSignature");
  });
}

test("Ed25519ph takes a ready digest", () => {
  const [key, context] = [ed25519.SigningKey.generate(), text("c")];
  const digest = createHash("sha512").update(data).digest();
  const [signature, options] = [
    key.sign(data, { ph: true, context }),
    { prehashed: "SHA-512", context },
  ];
  assert.deepEqual(key.sign(digest, options), signature);
  for (const verifier of [key.verifyingKey(), key.verifyingKey().prepare()]) {
    verifier.verify(digest, signature, options);
    refuses(() => verifier.verify(altered(digest), signature, options), "BadSignature");
    refuses(() => verifier.verify(data, signature, options), "DigestLength");
  }
  refuses(() => key.sign(data, options), "DigestLength");
  for (const wrong of [{ prehashed: "SHA-256" }, { prehashed: "SHA-512", ph: false }]) {
    assert.throws(() => key.sign(digest, wrong), TypeError);
  }
  assert.throws(() => key.signer(options), /a digest does not come in pieces/);
  assert.throws(() => key.verifyingKey().verifier(signature, options), /a digest does not come/);
});

test("a stream ends once, whatever its verdict", () => {
  const key = jq255e.SigningKey.generate();
  const [signer, freed] = [key.signer(), key.signer()];
  const verifier = key.verifyingKey().verifier(signer.update(data).finish());
  refuses(() => verifier.finish(), "BadSignature");
  freed.free();
  for (const stream of [signer, freed, verifier]) {
    assert.throws(() => stream.update(data), /has been finished or freed/);
    assert.throws(() => stream.finish(), /has been finished or freed/);
    stream.free();
  }
});

test("a stream outlasts its key, and copies its options", () => {
  const [key, context] = [ed25519.SigningKey.generate(), text("c")];
  const signature = key.sign(data, { ph: true, context });
  const publicKey = key.verifyingKey();
  const signer = key.signer({ ph: true, context });
  const verifier = publicKey.verifier(signature, { ph: true, context });
  assert.throws(() => signer.update("text"), TypeError);
  context.fill(0);
  key.free();
  publicKey.free();
  assert.deepEqual(feed(signer), signature);
  feed(verifier);
});

test("a reader that changes, fails or waits gets no signature", () => {
  const key = ed25519.SigningKey.generate();
  const [once, messages] = [read(), [data, altered(data)]];
  refuses(() => key.signInPasses(() => once), "MessageChanged");
  refuses(() => key.signInPasses(() => [messages.pop()]), "MessageChanged");
  for (const options of [{}, { ph: true }]) {
    function* failing() {
      yield data;
      throw new EvalError();
    }
    async function* waiting() {
      yield data;
    }
    assert.throws(() => key.signInPasses(failing, options), EvalError);
    for (const wrong of [waiting, [data], () => filled(0, 0), () => ["text"], () => [undefined]]) {
      assert.throws(() => key.signInPasses(wrong, options), TypeError);
    }
  }
  assert.deepEqual(key.signInPasses(read), key.sign(data));
});

test("a reader may use the module, and even free the key", () => {
  const key = ed25519.SigningKey.generate();
  const signature = key.sign(data);
  function* busy() {
    key.free();
    for (const piece of read()) {
      jq255e.SigningKey.generate().sign(piece);
      yield piece;
    }
  }
  assert.deepEqual(key.signInPasses(busy), signature);
});
