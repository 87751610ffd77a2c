// Loops that make keys and never yield, so that no finalizer runs.

import assert from "node:assert/strict";
import { test } from "node:test";
import { setTimeout } from "node:timers/promises";
import { setFlagsFromString } from "node:v8";
import { runInNewContext } from "node:vm";
import { filled, text, times } from "./support.js";

setFlagsFromString("--expose-gc");
const collect = runInNewContext("gc");

let memory;
WebAssembly.Instance = class extends WebAssembly.Instance {
  constructor(...parts) {
    super(...parts);
    memory = this.exports.memory;
  }
};
const { ed25519, jq255e, x25519 } = await import("oddcurve");

const data = text("data");
const key = jq255e.SigningKey.generate();
const publicKey = key.verifyingKey();
const [k, large] = [jq255e.Scalar.generate(), filled(1000, 1)];
/** More keys than one turn keeps in the module. */
const CROWD = 20_000;

function repeat(count, make) {
  for (let i = 0; i < count; i++) make();
}

for (const [name, make, full, more] of [
  ["public keys", () => key.verifyingKey(), 3 * CROWD, 200_000],
  ["private keys", () => jq255e.SigningKey.generate(), CROWD, CROWD],
  ["prepared keys", () => publicKey.prepare(), 2400, 600],
  ["scalars", () => k.add(k), 3 * CROWD, 100_000],
  ["finished streams", () => key.signer().update(data).finish(), 1, 2000],
  ["refused batches", () => jq255e.batch.verify([data], [large], [data]), 1, 2000],
]) {
  test(`${name} do not pile up`, async () => {
    await setTimeout(5);
    const used = (count) => {
      repeat(count, make);
      collect();
      return [memory.buffer.byteLength, process.memoryUsage().heapUsed];
    };
    const [before, after] = [used(full), used(more)];
    assert.ok(after[0] - before[0] < 2 ** 18, `the module grew from ${before[0]} to ${after[0]}`);
    assert.ok(after[1] - before[1] < 2 ** 22, `the heap grew from ${before[1]} to ${after[1]}`);
  });
}

test("every kind of key still works after a crowd has pushed it out", () => {
  repeat(CROWD, () => key.verifyingKey());
  const [signer, freed] = [ed25519.SigningKey.generate(), ed25519.SigningKey.generate()];
  const verifiers = [signer.verifyingKey(), signer.verifyingKey().prepare()];
  const weak = ed25519.VerifyingKey.fromBytes(filled(32, 0), { rules: "Zip215" });
  const [exchanger, master] = [x25519.ExchangeKey.generate(), jq255e.ibs.MasterKey.generate()];
  const [authority, user] = [master.publicKey(), master.extract(text("alice"))];
  const [converted, point] = [signer.toX25519(), jq255e.Element.mulBase(k)];
  const [identity, stream] = [text("alice"), signer.signer({ ph: true })];
  const tables = [authority.prepare(), authority.prepareDevice(identity, user.sign(data))];
  identity.fill(0);
  const results = () => [
    converted.publicKey(),
    point.multiply(k).toBytes(),
    tables[0].verify(text("alice"), data, user.sign(data)),
    tables[1].verify(data, user.sign(data)),
    signer.sign(data),
    verifiers.map((verifier) => verifier.verify(data, signer.sign(data))),
    weak.toBytes(),
    exchanger.exchange(filled(32, 9)),
    master.extract(data).toBytes(),
    user.sign(data),
    authority.verify(text("alice"), data, user.sign(data)),
  ];
  const expected = results();
  for (let round = 0; round < 2; round++) {
    repeat(CROWD, () => key.verifyingKey());
    assert.deepEqual(results(), expected);
  }
  weak.verify(data, filled(64, 0));
  assert.deepEqual(stream.update(data).finish(), signer.sign(data, { ph: true }));
  freed.free();
  assert.throws(() => freed.sign(data), /the key has been freed/);
});

test("an operand is not pushed out by the return of the other", async () => {
  await setTimeout(5);
  repeat(2000, () => key.verifyingKey());
  const [out, oldest] = [jq255e.Scalar.fromBigInt(2n), jq255e.Scalar.fromBigInt(3n)];
  // With `oldest`, these are all that one turn keeps.
  repeat(2 ** 14 - 1, () => key.verifyingKey());
  assert.equal(oldest.add(out).toBytes()[0], 5);
});

test("one batch may have more prepared keys than the module keeps", () => {
  const prepared = times(2300, () => publicKey.prepare());
  const [messages, signature] = [prepared.map((_, i) => (i === 9 ? large : data)), key.sign(data)];
  const verdicts = jq255e.batch.verifyPrepared(
    prepared,
    messages,
    times(2300, () => signature),
  );
  assert.deepEqual(
    verdicts,
    times(2300, (i) => i !== 9),
  );
});

test("a batch takes no more memory for being long", () => {
  const grown = (count) => {
    const columns = [data, filled(1 << 22, 1), data].map((piece) => times(count, () => piece));
    assert.ok(!jq255e.batch.verify(...columns).includes(true));
    return memory.buffer.byteLength;
  };
  const [before, after] = [grown(8), grown(64)];
  assert.ok(after - before < 2 ** 23, `the module grew from ${before} to ${after}`);
});

test("a key that is dropped in an ordinary turn is wiped after garbage collection", async () => {
  await setTimeout(5);
  const seed = crypto.getRandomValues(new Uint8Array(32));
  const held = () => Buffer.from(memory.buffer).includes(seed);
  ed25519.SigningKey.fromBytes(seed);
  assert.ok(held());
  for (let i = 0; i < 100 && held(); i++) await setTimeout(5, collect());
  assert.ok(!held());
});
