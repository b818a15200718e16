// The page around the game, which is the same on either back end.

import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { after, before, test } from "node:test";
import { PNG } from "pngjs";
import { dist, drop, fact, launch, press, serve, until, untilIdle, untilPast, visit } from "./harness.js";

const small = { viewport: { width: 640, height: 360 } };
const notice = (page, words) => page.waitForSelector(`body[data-notice*="${words}"]`, { state: "attached" });

let browser, site;
before(async () => ([browser, site] = [await launch("webgl2"), await serve()]));
after(() => (site.close(), browser.close()));

test("with neither WebGPU nor WebGL2, the page says what to do", async (t) => {
  const bare = await launch("none");
  const page = await visit(t, bare, site, { expectErrors: true });
  t.after(() => bare.close());
  await until(page, "screen", "unsupported");
  assert.match(await page.locator("#message:visible").textContent(), /hardware acceleration/);
});

test("a download that fails or is cut gets a message", async (t) => {
  const flaky = await serve();
  t.after(flaky.close);
  const page = await visit(t, browser, flaky, { expectErrors: true, serviceWorkers: "block", ...small });
  for (const [ending, spoil] of [
    [".wasm", () => null],
    [".wasm", (bytes) => bytes.subarray(0, 9999)],
    ["page.js", () => null],
  ]) {
    flaky.alter = (name, bytes) => (name.endsWith(ending) ? spoil(bytes) : bytes);
    await page.reload();
    await page.waitForSelector("text=could not be downloaded");
  }
  flaky.alter = (_, bytes) => bytes;
  await page.click("#reload");
  await until(page, "screen", "title");
});

test("after one visit it works offline, and an update never mixes two versions", async (t) => {
  const host = await serve();
  t.after(host.close);
  const page = await visit(t, browser, host, { expectErrors: true, ...small });
  const versionsLoaded = async () => {
    await page.goto(`${host.url}?seed=1`);
    await until(page, "screen", "title");
    const urls = await page.evaluate(() =>
      performance.getEntriesByType("resource").map((entry) => entry.name),
    );
    return [...new Set(urls.flatMap((url) => url.match(/[0-9a-f]{16}/) ?? []))];
  };
  await page.evaluate(() => navigator.serviceWorker.ready);
  const [old, next] = [readdirSync(dist).find((name) => /^[0-9a-f]{16}$/.test(name)), "0123456789abcdef"];
  const offline = () => null;
  const updated = (name) => {
    if (name.includes(old)) return null;
    const bytes = readFileSync(join(dist, name.replace(next, old)));
    return name.includes(next) ? bytes : bytes.toString().replaceAll(old, next);
  };

  host.alter = offline;
  assert.deepEqual(await versionsLoaded(), [old]);
  // An update that breaks off half way leaves the old version whole.
  host.alter = (name) => (name.endsWith(".wasm") ? null : updated(name));
  await page.evaluate(async () => (await navigator.serviceWorker.ready).update());
  await page.waitForTimeout(500);
  host.alter = offline;
  assert.deepEqual(await versionsLoaded(), [old]);

  host.alter = updated;
  assert.deepEqual(await versionsLoaded(), [next]);
  await page.evaluate(async (next) => {
    await (await navigator.serviceWorker.ready).update();
    while (!(await caches.keys()).every((name) => name.endsWith(next)))
      await new Promise((resolve) => setTimeout(resolve, 50));
  }, next);
  host.close();
  assert.deepEqual(await versionsLoaded(), [next]);
});

test("bad parameters get a message, as text, and the game opens all the same", async (t) => {
  const page = await visit(t, browser, site, {
    query: "?mode=<img src=x>&seed=-1&rules=brutal&stress=9e9&utm_source=a",
    ...small,
  });
  await until(page, "screen", "title");
  const warnings = await page.locator("#warnings p").allTextContents();
  assert.equal(warnings.length, 4);
  assert(
    warnings.some((warning) => warning.includes("<img src=x>")) &&
      (await page.locator("#warnings img").count()) === 0,
  );
});

test("game keys do not reach the browser, its own keys do, and sound waits for the first", async (t) => {
  const before = () => {
    window.kept = {};
    addEventListener("keydown", (event) => {
      window.kept[event.code] = event.defaultPrevented;
      event.preventDefault();
    });
    window.sounds = [];
    window.AudioContext = class extends AudioContext {
      constructor(options) {
        super(options);
        window.sounds.push(this);
      }
    };
    // The test's own scripts count as the user's doing, so go by real keys alone.
    Object.defineProperty(navigator, "userActivation", { value: undefined });
  };
  const page = await visit(t, browser, site, { before, ...small });
  await until(page, "screen", "title");
  assert.equal(await page.evaluate(() => window.sounds.length), 0);
  await press(page, "ArrowDown Space F5 Tab Control+KeyL");
  await page.waitForFunction(() => window.sounds.some((sound) => sound.state === "running"));
  const kept = await page.evaluate(() => window.kept);
  assert.deepEqual(kept, {
    ArrowDown: true,
    Space: true,
    F5: false,
    Tab: false,
    ControlLeft: false,
    KeyL: false,
  });
});

test("where storage is refused, the game plays and says that it could not save", async (t) => {
  const before = () =>
    Object.defineProperty(window, "localStorage", {
      get: () => {
        throw new DOMException("refused", "SecurityError");
      },
    });
  const page = await visit(t, browser, site, { before, query: "?mode=survival&rules=classic", ...small });
  await until(page, "screen", "over");
  await notice(page, "Could not save the score");
  await press(page, "Enter");
  await until(page, "screen", "playing");
});

test("a dropped or picked skin is used and kept, and a wrong file is named", async (t) => {
  const page = await visit(t, browser, site, small);
  const green = (width, height) =>
    PNG.sync.write({ width, height, data: Buffer.alloc(width * height * 4, Buffer.from([0, 255, 0, 255])) });
  const isGreen = async () =>
    PNG.sync
      .read(await page.screenshot())
      .data.filter((value, index, data) => index % 4 === 1 && value > 200 && data[index - 1] < 20).length >
    5000;
  await until(page, "screen", "title");
  await drop(page, "boo.png", green(10, 10));
  await notice(page, "must be 224x288");
  await drop(page, "notes.txt", Buffer.from("hello"));
  await notice(page, "the game opens maps");

  // Listening takes a moment to reach the page, so it starts well before the last key.
  const chooser = page.waitForEvent("filechooser");
  await press(page, "ArrowUp ArrowUp Enter");
  await until(page, "screen", "menu");
  await untilIdle(page);
  await press(page, "ArrowUp ArrowUp Enter");
  await (await chooser).setFiles({ name: "logo.png", mimeType: "image/png", buffer: green(340, 170) });
  await notice(page, "Now using your logo.png");
  await page.reload();
  await until(page, "screen", "title");
  await page.waitForTimeout(1500);
  assert(await isGreen());
});

test("a gamepad plugged in after launch starts, walks, shines and pauses", async (t) => {
  const before = () => {
    const button = () => ({ pressed: false, touched: false, value: 0 });
    window.pad = {
      id: "pad",
      index: 0,
      connected: true,
      mapping: "standard",
      timestamp: 0,
      axes: [0, 0, 0, 0],
      buttons: Array.from({ length: 17 }, button),
    };
    const snapshot = () => structuredClone(window.pad);
    navigator.getGamepads = () => (window.isPlugged ? [snapshot()] : [null]);
  };
  const page = await visit(t, browser, site, { before, ...small });
  const hold = (index, pressed) =>
    page.evaluate(
      ([index, pressed]) => Object.assign(window.pad.buttons[index], { pressed, value: Number(pressed) }),
      [index, pressed],
    );
  await until(page, "screen", "title");
  await page.evaluate(() => (window.isPlugged = true));
  await page.waitForTimeout(1000);
  await hold(0, true);
  await until(page, "screen", "playing");
  await hold(0, false);
  await hold(7, true);
  await page.evaluate(() => (window.pad.axes = [-0.7, -0.7, 1, 0]));
  await Promise.all([
    until(page, "light", "on"),
    untilPast(page, "x", "<", 600),
    untilPast(page, "y", "<", 320),
  ]);
  await hold(9, true);
  await until(page, "screen", "paused");
  await untilIdle(page);
  assert.equal(await fact(page, "screen"), "paused");
});

test("the fullscreen button works", async (t) => {
  const page = await visit(t, browser, site, small);
  await until(page, "screen", "title");
  await page.click("#fullscreen");
  await page.waitForFunction(
    () => document.fullscreenElement !== null && document.activeElement.id === "game",
  );
});

test("leaving fullscreen or the canvas pauses, and the keys still work afterwards", async (t) => {
  const page = await visit(t, browser, site, small);
  await until(page, "screen", "title");
  await page.click("#fullscreen");
  await page.waitForFunction(() => document.fullscreenElement !== null);
  await press(page, "Enter");
  for (const leave of [
    () => page.evaluate(() => document.exitFullscreen()),
    () => page.evaluate(() => document.activeElement.blur()),
  ]) {
    await until(page, "screen", "playing");
    await leave();
    await until(page, "screen", "paused");
    await press(page, "Escape");
  }
  await until(page, "screen", "playing");
});

test("a browser that offers WebGPU and refuses the device gets WebGL2", async (t) => {
  const capable = await launch("webgpu");
  const before = () => (GPUAdapter.prototype.requestDevice = () => Promise.reject(new Error("refused")));
  const page = await visit(t, capable, site, { before, ...small });
  t.after(() => capable.close());
  await until(page, "backend", "webgl2");
  await until(page, "screen", "title");
});
