// Every mode on the page. One back end will do: game.test.js compares the two.

import assert from "node:assert/strict";
import { readFileSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { after, before, test } from "node:test";
import {
  drop,
  fact,
  launch,
  native,
  press,
  project,
  scratch,
  serve,
  touchscreen,
  until,
  visit,
} from "./harness.js";

const levels = join(project, "assets/levels");
const phone = { viewport: { width: 390, height: 844 }, hasTouch: true, isMobile: true };

const hold = (key) => (page) => page.keyboard.down(key);
// prettier-ignore
const slide = (from, to, { letGo = false } = {}) => async (page) => {
  const touch = await touchscreen(page);
  await touch("touchStart", from);
  await touch("touchMove", to);
  if (letGo) await touch("touchEnd");
};

/** For each mode with levels, a way to set off by keys and one by touch. */
const WAYS = {
  mansion: [hold("ArrowLeft"), slide([120, 600], [60, 600])],
  maze: [hold("ArrowLeft"), slide([120, 500], [220, 500], { letGo: true })],
  rooftops: [hold("ArrowRight"), slide([40, 800], [130, 800])],
  putt: [
    async (page) => {
      await press(page, "Space");
      await untilTicksPass(page, 20);
      await press(page, "Space");
    },
    slide([250, 400], [130, 400], { letGo: true }),
  ],
};

async function untilTicksPass(page, ticks) {
  const goal = Number(await fact(page, "ticks")) + ticks;
  await page.waitForFunction((goal) => document.body.dataset.ticks >= goal, goal);
}

async function replaysAsNatively(page, mode, size = "--ticks 1500") {
  const run = `run ${mode} --seed 5 --bot ${size} --record a.replay --json`;
  const recorded = JSON.parse(native(...run.split(" ")));
  await press(page, "Escape");
  await until(page, "screen", "paused");
  await drop(page, "a.replay", readFileSync(join(scratch, "a.replay")));
  await until(page, "screen", "playing");
  await press(page, "ArrowRight ".repeat(5).trim());
  await until(page, "hash", recorded.hash);
}

let browser, site;
before(async () => ([browser, site] = [await launch("webgl2"), await serve()]));
after(() => (site.close(), browser.close()));

for (const mode of readdirSync(levels)) {
  test(`${mode} moves by keys and by touch, plays a dropped map, and replays as it does natively`, async (t) => {
    const page = await visit(t, browser, site, { query: `?mode=${mode}&seed=1`, ...phone, speed: 100 });
    for (const way of WAYS[mode]) {
      await until(page, "screen", "playing");
      assert.equal(await fact(page, "mode"), mode);
      await untilTicksPass(page, 2);
      const start = await fact(page, "pos");
      await way(page);
      await page.waitForFunction((start) => document.body.dataset.pos !== start, start);
      for (const key of ["ArrowLeft", "ArrowRight"]) await page.keyboard.up(key);
      await press(page, "Escape");
      await until(page, "screen", "paused");
      await press(page, "ArrowDown Enter");
    }

    await drop(page, "template.tmx", readFileSync(join(levels, mode, "template.tmx")));
    await until(page, "level", "template");
    assert.deepEqual([await fact(page, "screen"), await fact(page, "notice")], ["playing", null]);

    await replaysAsNatively(page, mode);
  });
}

test("blast moves by keys and by touch, and replays as it does natively", async (t) => {
  const page = await visit(t, browser, site, { query: "?mode=blast&seed=1", ...phone, speed: 100 });
  await until(page, "screen", "playing");
  for (const way of [hold("ArrowRight"), slide([120, 600], [60, 600])]) {
    const start = await fact(page, "pos");
    await way(page);
    await page.waitForFunction((start) => document.body.dataset.pos !== start, start);
    await page.keyboard.up("ArrowRight");
    await untilTicksPass(page, 5);
  }
  await replaysAsNatively(page, "blast");
});

test("flood moves by touch, and a sea of it replays as it does natively", async (t) => {
  const page = await visit(t, browser, site, { query: "?mode=flood&seed=1", ...phone, speed: 100 });
  await until(page, "screen", "playing");
  const start = await fact(page, "pos");
  await slide([120, 600], [60, 600])(page);
  await page.waitForFunction((start) => document.body.dataset.pos !== start, start);
  await replaysAsNatively(page, "flood", "--boos 80000 --ticks 120");
});

test("the address chooses the rules, level and players, and a closed page's game is resumed", async (t) => {
  const query = "?mode=mansion&rules=evening&level=attic&players=2";
  const page = await visit(t, browser, site, { query, ...phone });
  await until(page, "screen", "playing");
  assert.deepEqual([await fact(page, "level"), await fact(page, "players")], ["attic", "2"]);
  await untilTicksPass(page, 20);
  const ticks = Number(await fact(page, "ticks"));

  await page.goto(site.url);
  await until(page, "screen", "title");
  await press(page, "ArrowDown ArrowDown Enter");
  await until(page, "screen", "paused");
  assert.deepEqual([await fact(page, "level"), await fact(page, "players")], ["attic", "2"]);
  assert(Number(await fact(page, "ticks")) >= ticks);
});
