// Each way to load the package, from a project that has it in its node_modules. The same program
// uses every entry point with no setup call, and must print what it prints under `import`.

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { cpSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { after, test } from "node:test";
import * as esbuild from "esbuild";
import * as vite from "vite";
import { launch, serve } from "./chromium.js";

const root = mkdtempSync(`${tmpdir()}/oddcurve-`);
after(() => rmSync(root, { recursive: true }));
const installed = `${root}/node_modules/oddcurve`;
for (const part of ["package.json", "dist"]) {
  cpSync(`${import.meta.dirname}/../${part}`, `${installed}/${part}`, { recursive: true });
}

const NAMES = ["oddcurve", "ed25519", "jq255", "x25519"];
const specifier = (name) => (name === "oddcurve" ? name : `oddcurve/${name}`);
const program = (load) => `${NAMES.map(load).join("\n")}
const bytes = new Uint8Array(32).fill(9);
const sign = (scheme) => scheme.SigningKey.fromBytes(bytes).sign(bytes);
const secret = x25519.x25519.ExchangeKey.fromBytes(bytes).exchange(bytes);
globalThis.result = [sign(oddcurve.do255s), sign(ed25519.ed25519), sign(jq255.jq255e), secret].join();
console.log(globalThis.result);`;

const sources = {
  "main.mjs": program((name) => `import * as ${name} from "${specifier(name)}";`),
  "main.cjs": program((name) => `const ${name} = require("${specifier(name)}");`),
  "index.html": '<script type="module" src="/main.mjs"></script>',
};
for (const [name, text] of Object.entries(sources)) writeFileSync(`${root}/${name}`, text);

/** What the file prints. It may give no warning. */
function node(file) {
  const { status, stdout, stderr } = spawnSync(process.execPath, [file], {
    cwd: root,
    encoding: "utf8",
  });
  assert.deepEqual([status, stderr], [0, ""]);
  return stdout.trim();
}

const browser = await launch();
after(() => browser.close());
const inPage = async (files) => (await serve(browser, files)).evaluate("globalThis.result");

const expected = node("main.mjs");

test("import", () => assert.equal(expected.split(",").length, 64 + 64 + 48 + 32));

test("require", () => assert.equal(node("main.cjs"), expected));

for (const [entry, outfile, options] of [
  ["main.mjs", "default.js", {}],
  ["main.mjs", "bundle.mjs", { format: "esm", minify: true }],
  ["main.mjs", "bundle.cjs", { format: "cjs" }],
  ["main.cjs", "server.cjs", { platform: "node" }],
]) {
  test(`esbuild, from ${entry} to ${outfile}`, async () => {
    const settings = { entryPoints: [entry], outfile, bundle: true, absWorkingDir: root };
    assert.deepEqual((await esbuild.build({ ...settings, ...options })).warnings, []);
    assert.equal(node(outfile), expected);
  });
}

test("Vite", async () => {
  const { output } = await vite.build({ root, logLevel: "error", build: { write: false } });
  const files = output.map(({ fileName, code, source }) => [fileName, code ?? source]);
  assert.equal(await inPage(Object.fromEntries(files)), expected);
});

test("a plain page", async () => {
  const script = program((name) => `import * as ${name} from "./${name}.js";`);
  const files = NAMES.map((name) => [
    `${name}.js`,
    readFileSync(`${installed}/dist/${name}.js`, "utf8"),
  ]);
  const page = `<script type="module">${script}</script>`;
  assert.equal(await inPage({ "index.html": page, ...Object.fromEntries(files) }), expected);
});
