// What people do to a page, which must not cost them a game, a score or a key.

import assert from "node:assert/strict";
import { after, before, test } from "node:test";
import { fact, launch, press, savedScores, serve, until, untilIdle, visit } from "./harness.js";

let browser, site;
before(async () => ([browser, site] = await Promise.all([launch("webgl2"), serve()])));
after(() => (site.close(), browser.close()));

const small = { viewport: { width: 640, height: 360 }, speed: 100 };
const phone = { viewport: { width: 360, height: 640 }, hasTouch: true, isMobile: true, speed: 100 };
const untilTicks = (page, ticks) =>
  page.waitForFunction((ticks) => document.body.dataset.ticks > ticks, ticks);

test("a reload offers the suspended game, and a tab that was open already resumes it too", async (t) => {
  const page = await visit(t, browser, site, { query: "?mode=putt", ...small });
  await untilTicks(page, 30);
  await press(page, "Escape");
  await until(page, "screen", "paused");
  const hash = await fact(page, "hash");
  await press(page, "ArrowDown ArrowDown ArrowDown Enter");
  await until(page, "screen", "title");

  const second = await page.context().newPage();
  await second.goto(site.url);
  await until(second, "screen", "title");
  await second.evaluate(() =>
    addEventListener("storage", ({ key, newValue }) => (window.heard = { ...window.heard, [key]: newValue })),
  );

  await page.bringToFront();
  await page.reload();
  await until(page, "screen", "menu");
  await press(page, "Enter");
  await until(page, "screen", "paused");
  assert.equal(await fact(page, "hash"), hash);
  const ticks = Number(await fact(page, "ticks"));
  await press(page, "Escape");
  await untilTicks(page, ticks + 20);
  await press(page, "Escape");
  await until(page, "screen", "paused");

  // A save reaches another tab in its own time, which may be after the player does.
  const saved = await page.evaluate(() => localStorage["boo/progress.json"]);
  await second.waitForFunction((saved) => window.heard?.["boo/progress.json"] === saved, saved);
  await press(second, "ArrowDown ArrowDown Enter");
  await until(second, "screen", "paused");
  assert.equal(await fact(second, "hash"), await fact(page, "hash"));
});

test("Tab shines when it is bound, and a name is pasted and composed", async (t) => {
  const before = () => (localStorage["boo/settings.toml"] += "\nkeys.light = ['Tab']");
  const query = "?mode=survival&rules=hard";
  const page = await visit(t, browser, site, { query, before, permissions: ["clipboard-write"], ...small });
  await until(page, "screen", "playing");
  await page.keyboard.down("Tab");
  await until(page, "light", "on");
  await page.keyboard.up("Tab");
  await until(page, "screen", "over");
  await untilIdle(page);

  await press(page, "ArrowDown Enter");
  await page.waitForFunction(() => document.activeElement.id === "name");
  await page.evaluate(() => navigator.clipboard.writeText("Дмитрий"));
  await press(page, "Control+v");
  const devtools = await page.context().newCDPSession(page);
  await devtools.send("Input.imeSetComposition", {
    text: "morimorimori",
    selectionStart: 12,
    selectionEnd: 12,
  });
  await devtools.send("Input.insertText", { text: "森" });
  await press(page, "Enter");
  await until(page, "screen", "over");
  assert.equal((await savedScores(page))[0].name, "Дмитрий森");
});

test("a second tap on Pause hits nothing, and a thumb can cancel a name", async (t) => {
  const page = await visit(t, browser, site, { query: "?mode=survival&rules=hard", ...phone });
  await until(page, "screen", "playing");
  await page.touchscreen.tap(335, 25);
  await until(page, "screen", "paused");
  assert(await page.isVisible("#fullscreen"));
  assert.equal(await page.evaluate(() => document.elementFromPoint(335, 25).id), "game");

  await press(page, "Escape");
  await until(page, "screen", "over");
  await untilIdle(page);
  await press(page, "ArrowDown Enter");
  await page.fill("#name", "Nobody");
  await page.tap("#name-cancel");
  await until(page, "screen", "over");
  assert.equal((await savedScores(page))[0].name, "Watchman");
});
