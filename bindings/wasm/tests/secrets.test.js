// Runs the modules that bindgen/src/trace.rs instruments. Their branches, selects, addresses and
// divisions must be the same for all secrets, and so must the memory that they leave.

import assert from "node:assert/strict";
import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { build } from "esbuild";

const data = new Uint8Array(32).fill(7);
const EMPTY = new Uint8Array();
// The stack comes first in memory.
const STACK = 1 << 20;
const [STRICT, DEFAULT_MODE] = [0, [0, "", EMPTY]];
const derived = (i) => createHash("sha256").update(`secret ${i}`).digest();
const SECRETS = [
  Uint8Array.of(1, ...new Uint8Array(31)),
  new Uint8Array(32).fill(0xff),
  new Uint8Array(32).fill(0x88),
  ...[0, 1, 2, 3, 4].map(derived),
];

const SCHEMES = {
  oddcurve: {
    sign: ["jq255e", "jq255s", "do255e", "do255s", "ed25519"],
    exchange: ["jq255e", "jq255s", "do255e", "do255s", "x25519", "p224"],
    ibs: ["jq255e", "jq255s", "ristretto255"],
  },
  jq255: { sign: ["jq255e", "jq255s"], exchange: ["jq255e", "jq255s"], ibs: ["jq255e", "jq255s"] },
  ed25519: { sign: ["ed25519"], exchange: [], ibs: [] },
  x25519: { sign: [], exchange: ["x25519"], ibs: [] },
};

for (const [name, schemes] of Object.entries(SCHEMES)) {
  const folder = `${import.meta.dirname}/../build/${name}`;
  const module = await WebAssembly.compile(readFileSync(`${folder}/traced.wasm`));
  const { outputFiles } = await build({
    entryPoints: [`${folder}/glue.js`],
    bundle: true,
    globalName: "glue",
    write: false,
    logLevel: "error",
  });

  /** A new instance, so that every run starts with the same heap. */
  function start() {
    const glue = new Function(`${outputFiles[0].text}; return glue`)();
    return { glue, ...glue.initSync({ module }) };
  }

  /** How many different traces the secrets give. */
  function traces(call) {
    const hashes = SECRETS.map((secret) => {
      const { glue, trace } = start();
      call(glue, secret);
      return trace.value;
    });
    return new Set(hashes).size;
  }

  /** How many different contents two secrets leave in a part of the memory. */
  function remains(call, end) {
    const hashes = SECRETS.slice(-2).map((secret) => {
      const { glue, memory } = start();
      call(glue, secret);
      return createHash("sha256")
        .update(new Uint8Array(memory.buffer, 0, end))
        .digest("hex");
    });
    return new Set(hashes).size;
  }

  /** Each step takes the key of the one before. A later step could hide what an earlier one left. */
  function check(title, ...steps) {
    const upTo = (count) => (glue, secret) => {
      const results = [secret];
      for (const step of steps.slice(0, count)) results.push(step(results.at(-1), glue));
      for (const result of results) result.free?.();
    };
    test(`${name}: ${title}`, () => {
      assert.equal(traces(upTo(steps.length)), 1);
      for (let count = 1; count <= steps.length; count++) assert.equal(remains(upTo(count)), 1);
    });
  }

  for (const scheme of schemes.sign) {
    check(
      `${scheme} key generation and signing`,
      (secret, glue) => new glue.SigningKey(scheme, secret, true),
      (key) => key.to_bytes(),
      (bytes, glue) => new glue.SigningKey(scheme, bytes, false),
      (key) => key.sign(data, EMPTY, ...DEFAULT_MODE),
    );
  }

  for (const scheme of schemes.exchange) {
    const peer = new (start().glue.ExchangeKey)(scheme, data, true).public_key();
    check(
      `${scheme} key exchange`,
      (secret, glue) => new glue.ExchangeKey(scheme, secret, true),
      (key) => key.to_bytes(),
      (bytes, glue) => new glue.ExchangeKey(scheme, bytes, false),
      (key) => key.exchange(peer),
    );
  }

  for (const scheme of schemes.ibs) {
    check(
      `${scheme} extraction and signing by identity`,
      (secret, glue) => new glue.MasterKey(scheme, secret, true),
      (master) => master.extract(data, EMPTY),
      (key) => key.sign(data, EMPTY),
    );
  }

  if (schemes.sign.length === 0) continue;
  test(`${name}: the trace and the stack do tell verifications apart`, () => {
    const verify = (glue, secret) => {
      const key = new glue.SigningKey(schemes.sign[0], secret, true);
      const signature = key.sign(data, EMPTY, ...DEFAULT_MODE);
      key.verifying_key().verify(data, signature, STRICT, ...DEFAULT_MODE);
    };
    assert.equal(traces(verify), SECRETS.length);
    assert.equal(remains(verify, STACK), 2);
  });

  if (schemes.ibs.length === 0) continue;
  test(`${name}: freeing a key wipes it from the heap`, () => {
    const { glue, memory } = start();
    const holds = (bytes) => Buffer.from(memory.buffer, STACK).includes(bytes);
    const identity = Buffer.concat([derived(5), derived(6)]);
    const key = new glue.MasterKey("jq255e", derived(7), true).extract(identity, derived(8));
    assert.deepEqual([derived(6), derived(7), derived(8)].map(holds), [true, false, false]);
    key.free();
    assert.ok(!holds(derived(6)));
  });
}
