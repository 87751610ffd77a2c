import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { gzipSync } from "node:zlib";

const LIMITS = { ed25519: 60_000, jq255: 60_000, x25519: 40_000, oddcurve: 250_000 };

for (const [name, limit] of Object.entries(LIMITS)) {
  test(`${name}.js is within ${limit} bytes gzipped`, (t) => {
    const { length } = gzipSync(readFileSync(new URL(`../dist/${name}.js`, import.meta.url)));
    t.diagnostic(`${length} bytes`);
    assert.ok(length <= limit);
  });
}
