// Headless Chromium: the one that CHROMIUM names, or the one on the PATH.

import { execFileSync } from "node:child_process";
import { chromium } from "playwright-core";

export function launch() {
  return chromium.launch({
    executablePath:
      process.env.CHROMIUM ?? execFileSync("which", ["chromium"], { encoding: "utf8" }).trim(),
    args: ["--disable-gpu", "--disable-quic", "--disable-background-networking"],
  });
}

/**
 * Opens `index.html` of a site that has only these files. Every request is answered here, so none
 * reaches a network. The site is isolated, which gives it the finest clock.
 * @param {import("playwright-core").Browser} browser
 * @param {Record<string, string>} files
 */
export async function serve(browser, files) {
  const page = await browser.newPage({ offline: true });
  page.setDefaultTimeout(120_000);
  await page.route("**", (route) => {
    const name = new URL(route.request().url()).pathname.slice(1);
    return route.fulfill({
      status: Object.hasOwn(files, name) ? 200 : 404,
      body: files[name],
      contentType: name.endsWith(".js") ? "text/javascript" : "text/html",
      headers: {
        "Cross-Origin-Opener-Policy": "same-origin",
        "Cross-Origin-Embedder-Policy": "require-corp",
      },
    });
  });
  await page.goto("https://oddcurve.test/index.html");
  return page;
}
