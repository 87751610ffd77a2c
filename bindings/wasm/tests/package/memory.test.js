// Loops that make keys and never yield, so that no finalizer runs.

import assert from "node:assert/strict";
import { test } from "node:test";
import { setTimeout } from "node:timers/promises";
import { setFlagsFromString } from "node:v8";
import { runInNewContext } from "node:vm";
import { filled, refuses, text } from "./support.js";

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
/** More keys than one turn keeps in the module. */
const CROWD = 20_000;

function repeat(count, make) {
  for (let i = 0; i < count; i++) make();
}

for (const [name, make, full, more] of [
  ["public keys", () => key.verifyingKey(), 3 * CROWD, 200_000],
  ["private keys", () => jq255e.SigningKey.generate(), CROWD, CROWD],
  ["prepared keys", () => publicKey.prepare(), 1200, 600],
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
  const results = () => [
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
  refuses(() => weak.verify(data, signer.sign(data)), "SmallOrder");
  freed.free();
  assert.throws(() => freed.sign(data), /the key has been freed/);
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
