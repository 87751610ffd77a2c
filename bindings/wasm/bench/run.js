// Prints the tables of docs/performance/bindings.md, from Node and from Chromium.
// Usage: node bench/run.js [ROUNDS]

import { cpus } from "node:os";
import { build } from "esbuild";
import { launch, serve } from "../tests/chromium.js";
import { batches } from "./batches.js";
import { compare } from "./compare.js";

const rounds = Number(process.argv[2] ?? 60);

console.log(`${cpus()[0].model}, least of ${rounds} rounds\n`);
console.log(`Node ${process.versions.node}:\n\n${await compare(rounds, 1)}\n`);
console.log(`${batches(rounds)}\n`);

const { outputFiles } = await build({
  entryPoints: [`${import.meta.dirname}/compare.js`],
  bundle: true,
  format: "esm",
  write: false,
});
const browser = await launch();
try {
  const page = await serve(browser, { "index.html": "", "compare.js": outputFiles[0].text });
  // A page's clock has steps of 5 µs.
  const table = await page.evaluate(`import("./compare.js").then((m) => m.compare(${rounds}, 16))`);
  console.log(`Chromium ${browser.version()}:\n\n${table}`);
} finally {
  await browser.close();
}
