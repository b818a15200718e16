// What the page needs of a device: its speakers, its storage, a gamepad, and a place for its icon.

import assert from "node:assert/strict";
import { after, before, test } from "node:test";
import { PNG } from "pngjs";
import { launch, press, serve, until, untilPast, visit } from "./harness.js";

let browser, site;
before(async () => ([browser, site] = await Promise.all([launch("webgl2"), serve()])));
after(() => (site.close(), browser.close()));

const small = { viewport: { width: 480, height: 270 } };

test("sound does not overlap after a stall, and goes on after an interruption", async (t) => {
  const before = () => {
    const { start } = AudioBufferSourceNode.prototype;
    window.buffers = [];
    AudioBufferSourceNode.prototype.start = function (when) {
      window.sound = this.context;
      const isHeard = this.buffer.getChannelData(1).some((sample) => sample !== 0);
      window.buffers.push({
        when,
        lateBy: this.context.currentTime - when,
        isHeard,
        s: this.buffer.duration,
      });
      start.call(this, when);
    };
  };
  const page = await visit(t, browser, site, { before, ...small });
  await until(page, "screen", "title");
  await press(page, "ArrowDown");
  await page.waitForFunction(() => window.buffers.some((buffer) => buffer.isHeard));
  await page.evaluate(() => {
    for (const end = window.sound.currentTime + 1; window.sound.currentTime < end;);
    window.buffers = [];
  });
  await page.waitForFunction(() => window.buffers.length > 3);
  const buffers = await page.evaluate(() => window.buffers);
  assert(buffers[0].lateBy < 0.8, JSON.stringify(buffers));
  assert(buffers.slice(1).every(({ when }, nth) => when > buffers[nth].when + buffers[nth].s - 1e-6));

  await page.evaluate(() => window.sound.suspend());
  await press(page, "ArrowDown");
  await page.waitForFunction(() => window.sound.state === "running");
});

test("a light hand on a pad's trigger and stick counts, and a score asks for lasting storage", async (t) => {
  const before = () => {
    const buttons = Array.from({ length: 17 }, () => ({ pressed: false, value: 0 }));
    window.pad = { id: "pad", index: 0, connected: true, mapping: "standard", axes: [0, 0, 0, 0], buttons };
    navigator.getGamepads = () => [structuredClone(window.pad)];
    window.asked = 0;
    navigator.storage.persist = async () => ++window.asked;
  };
  const page = await visit(t, browser, site, {
    before,
    query: "?mode=survival&seed=1",
    speed: 100,
    ...small,
  });
  await until(page, "screen", "playing");
  assert.equal(await page.evaluate(() => window.asked), 0);
  await page.evaluate(() => {
    window.pad.buttons[7].value = 0.4;
    window.pad.axes[0] = 0.27;
  });
  await Promise.all([until(page, "light", "on"), untilPast(page, "x", ">", 641)]);
  await page.evaluate(() => (window.pad.buttons[7].value = 0));
  await until(page, "screen", "over");
  await page.waitForFunction(() => window.asked === 1);
});

test("the manifest has the icons that installing needs", async () => {
  const { icons } = await (await fetch(`${site.url}manifest.webmanifest`)).json();
  const measure = async ({ src }) => {
    const { width, height } = PNG.sync.read(Buffer.from(await (await fetch(site.url + src)).arrayBuffer()));
    return `${width}x${height}`;
  };
  const needed = ["192x192", "512x512"];
  assert.deepEqual(
    [icons.map((icon) => icon.sizes), await Promise.all(icons.map(measure))],
    [needed, needed],
  );
});
