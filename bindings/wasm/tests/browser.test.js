// The example page in Chromium. It leaves a screenshot in build/ticket.png.

/* global document */

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { after, test } from "node:test";
import { fileURLToPath } from "node:url";
import jsQR from "jsqr";
import { launch } from "./chromium.js";

const local = (path) => new URL(`../${path}`, import.meta.url);
execFileSync(process.execPath, [fileURLToPath(local("example/build.js"))]);

const browser = await launch();
after(() => browser.close());
const context = await browser.newContext({ offline: true, viewport: { width: 1150, height: 860 } });
context.setDefaultTimeout(120_000);

async function open() {
  const page = await context.newPage();
  await page.goto(local("build/ticket.html").href);
  await page.waitForSelector("#verdict[data-state=waiting]");
  return page;
}

/** What a scanner reads from the picture. */
async function scan(page) {
  const { size, pixels } = await page.evaluate(() => {
    const canvas = document.getElementById("code");
    const { data } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.width);
    return { size: canvas.width, pixels: new Uint8Array(data) };
  });
  return jsQR(new Uint8ClampedArray(pixels), size, size).data;
}

async function verdict(page, pasted) {
  await page.fill("#pasted", pasted);
  return `${await page.textContent("#verdict-title")}: ${await page.textContent("#verdict-detail")}`;
}

const [office, door] = [await open(), await open()];

test("a scanned ticket is valid at a door that has the issuer's key", async () => {
  const ticket = await scan(office);
  assert.equal(ticket, await office.inputValue("#issued"));
  assert.match(await verdict(door, ticket), /^Not valid: .* another issuer/);

  await door.fill("#issuer", await office.inputValue("#issuer"));
  const valid = "Valid ticket: Ada Lovelace\nMidnight at the Observatory\nRow C, 12";
  assert.equal(await verdict(door, ticket), valid);
  assert.equal(await verdict(door, `\ufeff ${ticket.replace(/.{40}/g, "$&\r\n")} `), valid);

  await office.bringToFront();
  await office.click("#present");
  assert.equal(await office.textContent("#verdict-title"), "Valid ticket");
  await office.screenshot({ path: fileURLToPath(local("build/ticket.png")), fullPage: true });
});

test("the door says what is wrong", async () => {
  const ticket = await office.inputValue("#issued");
  const altered = ticket.slice(0, 90) + (ticket[90] === "A" ? "B" : "A") + ticket.slice(91);
  assert.match(await verdict(office, altered), /^Not valid: The ticket was altered/);
  assert.match(await verdict(office, "ticket1:AAAA"), /^Not valid: The ticket was altered/);
  assert.match(await verdict(office, "ticket1:***"), /^Not valid: The ticket is damaged/);
  assert.match(await verdict(office, "hello"), /^Not valid: A ticket starts with/);
  assert.match(await verdict(office, "A".repeat(10_001)), /^Not valid: The ticket is too long/);
  await door.fill("#issuer", "AAAA");
  assert.match(await verdict(door, ticket), /^Not valid: The issuer's key is not a valid/);
});

test("what people type stays text, up to the longest", async () => {
  const holder = '<b id="markup">Zoë & "李"</b>';
  await office.fill("#holder", holder);
  await office.fill("#event", "祭".repeat(80));
  assert.ok((await verdict(office, await scan(office))).startsWith(`Valid ticket: ${holder}\n祭`));
  assert.equal(await office.textContent("#ticket-holder"), holder);
  assert.equal(await office.locator("#markup").count(), 0);
});
