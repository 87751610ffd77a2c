// Builds dist/: for each entry point, one ES module with its WebAssembly inside, and the types.
// Usage: node build.js [ENTRY_POINT...]

import { execFileSync, spawnSync } from "node:child_process";
import { copyFileSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import process from "node:process";
import * as zstd from "@bokuweb/zstd-wasm";
import { build } from "esbuild";

const TARGET = "wasm32-unknown-unknown";
/** Each entry point, and its feature of the crate. */
const FEATURES = { oddcurve: "full", ed25519: "ed25519", jq255: "jq255", x25519: "x25519" };

/**
 * @param {string} command
 * @param {string[]} args
 */
function run(command, ...args) {
  const { error, status, stdout } = spawnSync(command, args, {
    encoding: "utf8",
    stdio: ["ignore", "pipe", "inherit"],
  });
  if (error) throw error;
  // The command has said why.
  if (status !== 0) process.exit(1);
  return stdout;
}

/**
 * Builds the crate, and returns the path of its module.
 * @param {string} feature
 * @returns {string}
 */
function compile(feature) {
  const format = "--message-format=json-render-diagnostics";
  const lines = run(
    "cargo",
    "build",
    "--locked",
    "--profile=wasm",
    `--target=${TARGET}`,
    format,
    "--no-default-features",
    `--features=${feature}`,
  );
  const messages = lines
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));
  return messages.findLast(({ reason }) => reason === "compiler-artifact").filenames[0];
}

process.chdir(import.meta.dirname);
await zstd.init();
const chosen = process.argv.slice(2);
const unknown = chosen.find((name) => !Object.hasOwn(FEATURES, name));
if (unknown !== undefined) throw new Error(`there is no entry point "${unknown}"`);
if (chosen.length === 0) rmSync("dist", { recursive: true, force: true });

for (const [name, feature] of Object.entries(FEATURES)) {
  if (chosen.length > 0 && !chosen.includes(name)) continue;
  const wasm = compile(feature);
  run("cargo", "run", "--locked", "--package=oddcurve-bindgen", "--", wasm, `build/${name}`);
  const packed = zstd.compress(readFileSync(`build/${name}/glue_bg.wasm`), 22);
  writeFileSync(`build/${name}/module.wasm.zst`, packed);
  await build({
    entryPoints: [`js/${name}.ts`],
    outdir: "dist",
    alias: { "#wasm": `./build/${name}` },
    loader: { ".zst": "binary" },
    bundle: true,
    format: "esm",
    target: "es2022",
    minify: true,
    keepNames: true,
    absWorkingDir: import.meta.dirname,
  });
}

for (const licence of ["LICENSE-APACHE", "LICENSE-MIT"]) {
  copyFileSync(`../../${licence}`, `dist/${licence}`);
}
copyFileSync("node_modules/fzstd/LICENSE", "dist/LICENSE-fzstd");

const tsc = "node_modules/typescript/bin/tsc";
execFileSync(process.execPath, [tsc, "--project", "js"], { stdio: "inherit" });
