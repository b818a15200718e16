// From the end of a run to someone else: a link to a challenge, and a GIF.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { after, before, test } from "node:test";
import { fact, launch, press, serve, until, untilIdle, visit } from "./harness.js";

let browser, site;
before(async () => ([browser, site] = await Promise.all([launch("webgl2"), serve()])));
after(() => (site.close(), browser.close()));

const small = { viewport: { width: 640, height: 360 }, speed: 100 };
const TO_CHALLENGE = "ArrowUp ArrowUp ArrowUp ArrowUp Enter";

async function atTheEnd(t, options) {
  const query = "?mode=survival&rules=hard&seed=7";
  const page = await visit(t, browser, site, { query, ...small, ...options });
  await until(page, "screen", "over");
  await untilIdle(page);
  return page;
}

test("a copied link opens the same game with its time to beat, and a retry keeps it", async (t) => {
  const page = await atTheEnd(t, { permissions: ["clipboard-read", "clipboard-write"] });
  const hash = await fact(page, "hash");
  await press(page, TO_CHALLENGE);
  await page.getByText("The link is copied.").waitFor();
  const link = await page.evaluate(() => navigator.clipboard.readText());
  const [, time] = link.match(/\?mode=survival&seed=7&rules=hard&beat=(0:\d\d\.\d)\d$/);
  assert(link.startsWith(site.url));

  await page.goto(link);
  await until(page, "mark", `Beat ${time}`);
  await until(page, "screen", "over");
  assert.equal(await fact(page, "hash"), hash);
  await press(page, "Enter");
  await until(page, "screen", "playing");
  assert.equal(await fact(page, "mark"), `Beat ${time}`);

  await page.goto(`${site.url}?mode=survival&seed=7&beat=soon`);
  await page.getByText("beat=soon in the address was ignored: it must be a time").waitFor();
  await until(page, "screen", "title");
});

test("a link that cannot be copied is offered as text, and the end downloads as a GIF", async (t) => {
  const refuse = () => (navigator.clipboard.writeText = () => Promise.reject(new Error("no")));
  const page = await atTheEnd(t, { before: refuse });
  const offered = new Promise((resolve) =>
    page.once("dialog", (dialog) => (resolve(dialog.defaultValue()), dialog.dismiss())),
  );
  await press(page, TO_CHALLENGE);
  assert.match(await offered, /seed=7&rules=hard&beat=/);
  assert.equal(await page.getByText("is copied").count(), 0);

  const [download] = await Promise.all([
    page.waitForEvent("download", { timeout: 300_000 }),
    press(page, "ArrowDown Enter"),
  ]);
  assert.match(download.suggestedFilename(), /^survival-.*\.gif$/);
  const gif = readFileSync(await download.path());
  assert.deepEqual([gif.toString("latin1", 0, 6), gif.readUInt16LE(6)], ["GIF89a", 640]);
  assert(gif.length > 50_000 && gif.length < 4_000_000, `${gif.length} bytes`);
  await until(page, "screen", "over");
  await press(page, "Enter");
  await until(page, "screen", "playing");
});
