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

/** The stand-in for `js/full/batch.ts`. It has enough items to reach the code for chunks. */
const batchOf = (...pieces) => ({
  length: 5,
  piece: (_, column) => pieces[column],
  accept() {},
  refuse: (code) => assert.fail(code),
});

/** That for the reader of a message in two passes. */
function passes() {
  let calls = 0;
  return { failed: false, next: () => (calls++ % 2 ? undefined : data) };
}

const settings = (glue, mode = 0) => new glue.Settings(EMPTY, STRICT, mode, "", EMPTY);
const [RAW, ED25519PH] = [1, 3];

const SCHEMES = {
  oddcurve: {
    sign: ["jq255e", "jq255s", "do255e", "do255s", "ed25519"],
    exchange: ["jq255e", "jq255s", "do255e", "do255s", "x25519", "p224"],
    ibs: ["jq255e", "jq255s", "ristretto255"],
    seal: ["jq255e", "jq255s", "x25519"],
    groups: ["jq255e", "jq255s", "do255e", "do255s", "ristretto255"],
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

  /** Where two secrets leave different memory, by distance from the top of the stack, or nothing. */
  function remains(call, end) {
    const [first, second] = SECRETS.slice(-2).map((secret) => {
      const { glue, memory } = start();
      call(glue, secret);
      return Buffer.from(memory.buffer, 0, end);
    });
    if (first.equals(second)) return undefined;
    const differs = (byte, i) => byte !== second[i];
    return `from ${first.findIndex(differs) - STACK} to ${first.findLastIndex(differs) - STACK}`;
  }

  /** Each step takes the key of the one before. A later step could hide what an earlier one left. */
  function check(title, ...steps) {
    const upTo = (count) => (glue, secret) => {
      const results = [secret];
      for (const step of steps.slice(0, count)) results.push(step(results.at(-1), glue));
      for (const result of results) result?.free?.();
    };
    test(`${name}: ${title}`, () => {
      assert.equal(traces(upTo(steps.length)), 1);
      for (let count = 1; count <= steps.length; count++) assert.ifError(remains(upTo(count)));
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

  /** Each call takes what `make` gave, and is the last before the memory is compared. */
  function checkEach(scheme, make, calls) {
    for (const [title, call] of Object.entries(calls)) {
      const both = (secret, glue) => {
        const made = make(secret, glue);
        call(made, glue, secret)?.free?.();
        for (const handle of [made].flat()) handle.free();
      };
      check(`${scheme} ${title}`, both);
    }
  }

  const inBulk = {
    "signing a batch": (key, glue) => key.share().sign_each(batchOf(data), settings(glue)),
    "signing in passes": (key, glue) => key.share().sign_in_passes(passes(), settings(glue, RAW)),
  };

  for (const scheme of name === "oddcurve" ? schemes.sign : []) {
    checkEach(scheme, (secret, glue) => new glue.SigningKey(scheme, secret, true), {
      ...inBulk,
      "signing a stream": (key, glue) => {
        const signer = key.share().signer(settings(glue, scheme === "ed25519" ? ED25519PH : 0));
        signer.update(data);
        signer.finish();
      },
      ...(scheme === "ed25519" && { conversion: (key) => key.to_x25519() }),
    });
  }

  for (const scheme of name === "oddcurve" ? schemes.ibs : []) {
    const extract = (secret, glue) => {
      const master = new glue.MasterKey(scheme, secret, true);
      const key = master.extract(data, EMPTY);
      master.free();
      return key;
    };
    checkEach(`${scheme} identity's`, extract, inBulk);
  }

  for (const scheme of schemes.seal ? schemes.exchange : []) {
    const peer = new (start().glue.ExchangeKey)(scheme, data, true).public_key();
    const create = (secret, glue) => new glue.ExchangeKey(scheme, secret, true);
    checkEach(scheme, create, { "exchanging a batch": (key) => key.exchange_each(batchOf(peer)) });
    if (!schemes.seal.includes(scheme)) continue;

    // The secret is the key, the random bytes and the plaintext. Another instance seals for it.
    const outside = start().glue;
    const sealedFor = (secret) =>
      new outside.Suite(scheme).seal_as(
        create(data, outside),
        ...[secret, create(secret, outside).public_key(), EMPTY, secret, EMPTY],
      );
    const sealed = new Map(SECRETS.map((secret) => [secret, sealedFor(secret)]));
    const withSuite = (secret, glue) => [create(secret, glue), new glue.Suite(scheme)];
    checkEach(scheme, withSuite, {
      sealing: ([key, suite], _, secret) => suite.seal_as(key, secret, peer, EMPTY, secret, EMPTY),
      "making a sealer": ([key, suite], _, secret) => suite.sealer_as(key, secret, peer, EMPTY),
      "sealing a frame": ([, suite], _, secret) => {
        const sealer = suite.sealer(secret, peer, EMPTY);
        sealer.seal(secret, EMPTY);
        return sealer;
      },
      exporting: ([key, suite]) => {
        const opener = suite.opener(key, peer, EMPTY);
        opener.export(data, 40);
        return opener;
      },
      opening: ([key, suite], _, secret) => suite.open(key, sealed.get(secret), EMPTY, EMPTY, peer),
      "opening a batch": ([key, suite], _, secret) =>
        suite.open_each(key, batchOf(sealed.get(secret), EMPTY, peer), EMPTY, true),
    });
  }

  for (const scheme of schemes.groups ?? []) {
    const encoding = new (start().glue.Group)(scheme).generator().to_bytes();
    const values = (secret, glue) => {
      const group = new glue.Group(scheme);
      return [group.reduce(secret), group.hash(data, secret), group];
    };
    checkEach(scheme, values, {
      "hashing to a scalar": ([, , group], _, secret) => group.hash_scalar(data, secret),
      "scalar product": ([k]) => k.multiply(k),
      "scalar inverse": ([k]) => k.invert(),
      "scalar encoding": ([k]) => k.to_bytes(),
      "element encoding": ([, p]) => p.to_bytes(),
      addition: ([, p]) => p.add(p),
      comparison: ([, p]) => p.equals(p),
      multiplication: ([k, p]) => p.multiply(k),
      "multiple of the generator": ([k, , group]) => group.mul_base(k),
      "sum of products": ([k, p, group], glue) => {
        const terms = new glue.Terms();
        terms.push(p, k);
        group.sum(terms, false).free();
        return terms;
      },
      "multiplying a batch": ([k, , group]) => group.mul_each(k, batchOf(encoding)),
      "hashing a batch": ([, , group], _, secret) => group.hash_each(data, batchOf(secret)),
    });
  }

  if (schemes.sign.length === 0) continue;
  test(`${name}: the trace and the stack do tell verifications apart`, () => {
    const verify = (glue, secret) => {
      const key = new glue.SigningKey(schemes.sign[0], secret, true);
      const signature = key.sign(data, EMPTY, ...DEFAULT_MODE);
      key.verifying_key().verify(data, signature, STRICT, ...DEFAULT_MODE);
    };
    assert.equal(traces(verify), SECRETS.length);
    assert.ok(remains(verify, STACK));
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
