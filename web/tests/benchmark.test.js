// The benchmark on the page: from the title, from a link, and with a browser's coarse clock.

import assert from "node:assert/strict";
import { after, before, test } from "node:test";
import { fact, launch, press, serve, until, visit } from "./harness.js";

let browser, site;
before(async () => ([browser, site] = await Promise.all([launch("webgl2"), serve()])));
after(() => (site.close(), browser.close()));

const small = { viewport: { width: 480, height: 270 } };
const report = async (page) => JSON.parse(await page.locator("#report-json:visible").textContent());
const untilReport = (page, isSo) =>
  page.waitForFunction(`(${isSo})(JSON.parse(document.querySelector("#report-json").textContent || "{}"))`);

test("an open report follows the test, and says while it is unfinished", async (t) => {
  const page = await visit(t, browser, site, { query: "?stress=1000", ...small });
  await page.click("text=Report");
  await untilReport(page, (report) => report.frames > 0 && !report.stopped);
  await page.keyboard.press("+");
  await untilReport(page, (report) => report.boos === 2000);
  await page.setViewportSize({ width: 400, height: 300 });
  await untilReport(page, (report) => report.size[0] === 400 && report.vsync && report.refresh_hz > 0);

  await page.goto(`${site.url}?stress=1000&ramp`);
  await page.click("text=Report");
  assert.match((await report(page)).stopped, /not ended/);
});

test("a clock of whole milliseconds still times a short tick, which names no adapter", async (t) => {
  const before = () => {
    const now = performance.now.bind(performance);
    performance.now = () => Math.floor(now());
  };
  const page = await visit(t, browser, site, { query: "?stress=500&sim-only&frames=3000", before, ...small });
  const { frame_ms, adapter } = await report(page);
  assert(frame_ms.median > 0 && !Number.isInteger(frame_ms.median), JSON.stringify(frame_ms));
  assert.equal(adapter, "none");
});

test("a scene runs at its own size, and the picture passes its checks", async (t) => {
  const page = await visit(t, browser, site, { query: "?scene=blend&stress=3&frames=2&verify", ...small });
  const { scene, size, rate, checks } = await report(page);
  assert.deepEqual([scene, size, rate > 0], ["blend", [1280, 720], true]);
  assert.deepEqual([checks.length, checks.filter((check) => !check.passed)], [6, []]);
});

test("a link's result is only text, and offers a run that can be stopped and left", async (t) => {
  const theirs = { version: 1, adapter: "<img src=x onerror=alert(1)>", result: { ramp: [9000, 4000] } };
  const query = `?benchmark=${Buffer.from(JSON.stringify(theirs)).toString("base64url")}`;
  const page = await visit(t, browser, site, { query, ...small });
  await until(page, "screen", "menu");
  assert.equal(await page.locator("img[src=x], #warnings p").count(), 0);
  await press(page, "Enter");
  await until(page, "boos", "250");
  await press(page, "Escape");
  await until(page, "screen", "menu");
  assert.deepEqual([await fact(page, "boos"), await page.isVisible("#report")], [null, false]);
  await press(page, "Escape");
  await until(page, "screen", "title");

  await page.goto(site.url + query.slice(0, -9));
  await until(page, "screen", "title");
  assert.match(await page.textContent("#warnings p"), /cut short/);
});
