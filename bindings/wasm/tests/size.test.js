import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { gzipSync } from "node:zlib";
import { build } from "esbuild";
import { compress } from "lzma1";

const LIMITS = { ed25519: 60_000, jq255: 60_000, x25519: 40_000, oddcurve: 250_000 };
const read = (path) => readFileSync(new URL(`../${path}`, import.meta.url));

const { outputFiles } = await build({
  entryPoints: [`${import.meta.dirname}/../js/lzma.ts`],
  format: "esm",
  write: false,
});
const { unpack } = await import(`data:text/javascript,${encodeURIComponent(outputFiles[0].text)}`);

for (const [name, limit] of Object.entries(LIMITS)) {
  test(`${name}.js is within ${limit} bytes gzipped`, (t) => {
    const { length } = gzipSync(read(`dist/${name}.js`));
    t.diagnostic(`${length} bytes`);
    assert.ok(length <= limit);
  });

  test(`${name}.js unpacks the module that was built`, () => {
    const unpacked = unpack(read(`build/${name}/module.wasm.lzma`));
    assert.ok(read(`build/${name}/glue_bg.wasm`).equals(unpacked));
  });
}

test("short inputs and long runs are unpacked too", () => {
  for (const input of [Uint8Array.of(7), new Uint8Array(70_000), read("package-lock.json")]) {
    assert.deepEqual(unpack(compress(input, 1)), new Uint8Array(input));
  }
});
