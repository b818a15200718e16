// The game itself, on each back end.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { after, before, describe, test } from "node:test";
import { PNG } from "pngjs";
import {
  BACKENDS,
  drop,
  fact,
  launch,
  native,
  position,
  press,
  savedScores,
  scratch,
  serve,
  touchscreen,
  until,
  untilIdle,
  untilPast,
  VARIANT,
  visit,
} from "./harness.js";

function watchDevices() {
  const request = window.GPUAdapter?.prototype.requestDevice;
  if (!request) return;
  GPUAdapter.prototype.requestDevice = async function (...options) {
    return (window.device = await request.apply(this, options));
  };
}

function loseGraphics() {
  if (window.device) return window.device.destroy();
  const canvas = document.querySelector("canvas");
  const extension = canvas.getContext("webgl2").getExtension("WEBGL_lose_context");
  canvas.addEventListener("webglcontextlost", () => setTimeout(() => extension.restoreContext(), 100));
  extension.loseContext();
}

async function assertLooksLike(page, nativePng) {
  const [actual, expected] = [await page.screenshot(), readFileSync(join(scratch, nativePng))].map(
    (png) => PNG.sync.read(png).data,
  );
  let [total, count, farOff] = [0, 0, 0];
  // Between the replay's title and its controls.
  for (let index = 1280 * 4 * 92; index < 1280 * 4 * 620; index++) {
    const difference = Math.abs(actual[index] - expected[index]);
    [total, count, farOff] = [total + difference, count + 1, farOff + (difference > 24)];
  }
  assert(total / count < 1 && farOff < 300, `off by ${total / count} on average, with ${farOff} far off`);
}

for (const backend of BACKENDS) {
  describe(backend, () => {
    let browser, site;
    before(async () => ([browser, site] = [await launch(backend), await serve()]));
    after(() => (site.close(), browser.close()));
    // Every other file plays on WebGL2.
    const options = backend === "webgl2" ? VARIANT : {};

    test(
      "title, keys, caught, a replay that plays natively, again, and the best is kept",
      options,
      async (t) => {
        const page = await visit(t, browser, site, { viewport: { width: 1120, height: 630 } });
        await until(page, "screen", "title");
        assert.equal(await fact(page, "backend"), backend);
        await press(page, "Enter");
        await until(page, "screen", "playing");
        for (const key of ["ArrowUp", "d", "Space"]) await page.keyboard.down(key);
        await Promise.all([
          until(page, "light", "on"),
          untilPast(page, "x", ">", 680),
          untilPast(page, "y", "<", 320),
        ]);
        for (const key of ["ArrowUp", "d", "Space"]) await page.keyboard.up(key);
        await until(page, "screen", "over");
        await untilIdle(page);

        const [download] = await Promise.all([
          page.waitForEvent("download"),
          press(page, "ArrowUp ArrowUp Enter"),
        ]);
        const replayed = JSON.parse(native("replay", await download.path(), "--json"));
        assert.equal(replayed.hash, await fact(page, "hash"));
        await press(page, "ArrowDown ArrowDown Enter");
        await until(page, "screen", "playing");
        await page.reload();
        assert.equal((await savedScores(page))[0].score, replayed.score);
      },
    );

    test("a native replay ends on the same hash and picture, and again after losing the graphics", async (t) => {
      const large = "--seed 3 --boos 3000 --rules classic --ticks 40 --bot".split(" ");
      const small = "--seed 3 --boos 60 --ticks 1100 --bot".split(" ");
      const page = await visit(t, browser, site, {
        quality: "high",
        before: watchDevices,
        query: "?mode=survival",
      });
      await until(page, "screen", "playing");
      for (const run of [large, small]) {
        const recorded = JSON.parse(
          native("run", "survival", ...run, "--record", "a.replay", "--png", "a.png", "--json"),
        );
        assert.equal(recorded.outcome, "playing");
        await drop(page, "a.replay", readFileSync(join(scratch, "a.replay")));
        await page.waitForTimeout(200);
        await press(page, "ArrowRight ArrowRight ArrowRight ArrowRight");
        await until(page, "hash", recorded.hash);
        await untilIdle(page);
        await assertLooksLike(page, "a.png");
      }
      await page.evaluate(loseGraphics);
      await press(page, "ArrowUp");
      await page.waitForTimeout(1000);
      await untilIdle(page);
      await assertLooksLike(page, "a.png");
      assert.equal(await fact(page, "backend"), backend);
    });

    test(
      "the canvas follows the window, and a hidden tab pauses and lets go of the keys",
      options,
      async (t) => {
        const page = await visit(t, browser, site, {
          query: "?mode=survival&rules=easy",
          viewport: { width: 640, height: 400 },
          deviceScaleFactor: 1.25,
        });
        await until(page, "screen", "playing");
        await page.keyboard.down("a");
        await untilPast(page, "x", "<", 620);
        const setVisibility = (state) =>
          page.evaluate((state) => {
            Object.defineProperty(document, "visibilityState", { value: state, configurable: true });
            document.dispatchEvent(new Event("visibilitychange"));
          }, state);
        await setVisibility("hidden");
        await until(page, "screen", "paused");
        const [ticks, where] = [Number(await fact(page, "ticks")), await position(page)];

        for (const [width, height] of [
          [1000, 400],
          [400, 800],
          [800, 480],
        ]) {
          await page.setViewportSize({ width, height });
          await page.waitForSelector(`canvas[width="${width * 1.25}"][height="${height * 1.25}"]`);
          assert.deepEqual(await page.locator("canvas").boundingBox(), { x: 0, y: 0, width, height });
        }
        await setVisibility("visible");
        await untilIdle(page);
        assert.equal(Number(await fact(page, "ticks")), ticks);
        await press(page, "Escape");
        await page.waitForFunction((ticks) => document.body.dataset.ticks > ticks + 10, ticks);
        assert.deepEqual(await position(page), where);
      },
    );

    // Touch has nothing to do with the back end, and this one draws faster.
    if (backend === "webgl2")
      test("by touch: start, walk, shine, aim, pause, rotate, get caught, give a name, again", async (t) => {
        const page = await visit(t, browser, site, {
          viewport: { width: 390, height: 844 },
          hasTouch: true,
          isMobile: true,
        });
        const touch = await touchscreen(page);
        await until(page, "screen", "title");
        await page.touchscreen.tap(195, 800);
        await until(page, "screen", "playing");
        await touch("touchStart", [100, 700]);
        await touch("touchMove", [100, 640]);
        await touch("touchStart", [100, 640], [300, 700]);
        await touch("touchMove", [100, 640], [250, 700]);
        await Promise.all([until(page, "light", "on"), untilPast(page, "y", "<", 320)]);
        await touch("touchEnd");
        await until(page, "light", "off");
        assert.deepEqual(
          await page.evaluate(() => [scrollX, scrollY, visualViewport.scale, String(getSelection())]),
          [0, 0, 1, ""],
        );

        await page.touchscreen.tap(366, 24);
        await until(page, "screen", "paused");
        await page.touchscreen.tap(195, 393);
        await until(page, "screen", "playing");
        await page.setViewportSize({ width: 844, height: 390 });
        await until(page, "screen", "paused");
        await untilIdle(page);
        await page.touchscreen.tap(422, 166);
        await until(page, "screen", "over");
        await untilIdle(page);

        await page.touchscreen.tap(560, 124);
        await page.waitForSelector("#name:focus");
        await page.keyboard.insertText("Zoë <b>");
        await press(page, "Enter");
        await until(page, "screen", "over");
        const [score] = await savedScores(page);
        assert.equal(score.name, "Zoë <b>");
        await page.touchscreen.tap(20, 370);
        await until(page, "screen", "playing");
      });

    test(
      "the stress test takes its options from the address, has buttons and reports",
      options,
      async (t) => {
        const page = await visit(t, browser, site, { query: "?stress=70000&frames=3&seed=5&sprite-size=14" });
        const report = async () => JSON.parse(await page.locator("#report-json:visible").textContent());
        const first = await report();
        assert.deepEqual(
          [first.boos, first.frames, first.backend, first.cull, first.sprite_size],
          [70_000, 3, backend, "on", [14, 12]],
        );
        assert(first.drawn < 50_000 && first.software);
        assert.equal(
          first.hash,
          JSON.parse(native(..."stress --sim-only --boos 70000 --frames 3 --seed 5 --json".split(" "))).hash,
        );
        await page.click("#report-close");
        await page.click("text=Halve");
        assert.equal((await report()).boos, 35_000);
      },
    );
  });
}
