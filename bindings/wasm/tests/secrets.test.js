// Runs the modules that bindgen/src/trace.rs instruments. Their branches, selects, addresses and
// divisions must be the same for all secrets.

import assert from "node:assert/strict";
import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { build } from "esbuild";

const data = new Uint8Array(32).fill(7);
const EMPTY = new Uint8Array();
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

  for (const scheme of schemes.sign) {
    test(`${name}: ${scheme} key generation and signing`, () => {
      const sign = (glue, secret) => {
        const key = new glue.SigningKey(scheme, secret, true);
        new glue.SigningKey(scheme, key.to_bytes(), false).sign(data, EMPTY, ...DEFAULT_MODE);
      };
      assert.equal(traces(sign), 1);
    });
  }

  for (const scheme of schemes.exchange) {
    test(`${name}: ${scheme} key exchange`, () => {
      const peer = new (start().glue.ExchangeKey)(scheme, data, true).public_key();
      const exchange = (glue, secret) => {
        const key = new glue.ExchangeKey(scheme, secret, true);
        new glue.ExchangeKey(scheme, key.to_bytes(), false).exchange(peer);
      };
      assert.equal(traces(exchange), 1);
    });
  }

  for (const scheme of schemes.ibs) {
    test(`${name}: ${scheme} extraction and signing by identity`, () => {
      const sign = (glue, secret) =>
        new glue.MasterKey(scheme, secret, true).extract(data, EMPTY).sign(data, EMPTY);
      assert.equal(traces(sign), 1);
    });
  }

  test(`${name}: the trace does tell verifications apart`, () => {
    const verify = (glue, secret) => {
      const key = new glue.SigningKey("jq255e", secret, true);
      const signature = key.sign(data, EMPTY, ...DEFAULT_MODE);
      key.verifying_key().verify(data, signature, STRICT, ...DEFAULT_MODE);
    };
    assert.equal(traces(verify), SECRETS.length);
  });

  test(`${name}: freeing a key wipes it from the heap`, () => {
    const { glue, memory } = start();
    // The stack comes first in memory.
    const holds = (bytes) => Buffer.from(memory.buffer, 1 << 20).includes(bytes);
    const identity = Buffer.concat([derived(5), derived(6)]);
    const key = new glue.MasterKey("jq255e", derived(7), true).extract(identity, derived(8));
    assert.deepEqual([derived(6), derived(7), derived(8)].map(holds), [true, false, false]);
    key.free();
    assert.ok(!holds(derived(6)));
  });
}
