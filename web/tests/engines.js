// The game in Safari's engine or in Firefox, as BOO_ENGINE says. `scripts/test webkit` runs it.

import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import { dropFile, native, scratch, serve } from "./harness.js";
import { ENGINES, eventually, open } from "./webdriver.js";

const [ENTER, RIGHT] = ["\uE007", "\uE014"];
const MODES = ["survival", "mansion", "maze", "rooftops", "putt", "blast", "flood"];
const tap = (key) => ["keyDown", "keyUp"].map((type) => [type, key]);

const engine = ENGINES[process.env.BOO_ENGINE];
const site = await serve();
site.alter = (name, bytes) => (name === "blank.html" ? "<!doctype html>" : bytes);
after(() => site.close());

async function visit(t, backend) {
  const page = await open(t, engine, backend);
  await page.goto(`${site.url}blank.html`);
  await page.evaluate(() => (localStorage["boo/settings.toml"] = "picture.quality = 'low'"));
  await page.goto(site.url);
  await page.until("screen", "title");
  await page.until("backend", backend);
  return page;
}

for (const backend of engine.backends) {
  test(`${backend}: keys play a game, whose score is saved with a replay that plays natively`, async (t) => {
    const page = await visit(t, backend);
    await page.keys(...tap(ENTER));
    await page.until("screen", "playing");
    await page.keys(["keyDown", "d"]);
    await page.until("screen", "over");
    await page.keys(["keyUp", "d"]);
    const { hash, pos } = await page.facts();
    assert(parseFloat(pos) > 700, pos);

    await page.goto(site.url);
    const stored = await page.evaluate(() => ({ ...localStorage }));
    const replay = Object.keys(stored).find((name) => name.startsWith("boo/replays/"));
    writeFileSync(join(scratch, "a.replay"), stored[replay], "latin1");
    const run = JSON.parse(native("replay", "a.replay", "--json"));
    assert.deepEqual([run.hash, run.score], [hash, JSON.parse(stored["boo/scores.json"]).scores[0].score]);
  });

  test(`${backend}: a native replay of each mode ends on the same hash`, async (t) => {
    const page = await visit(t, backend);
    for (const mode of MODES) {
      const run = `run ${mode} --seed 1 --bot --ticks 900 --record a.replay --json`.split(" ");
      const { hash } = JSON.parse(native(...run));
      await page.evaluate(dropFile, ["a.replay", [...readFileSync(join(scratch, "a.replay"))]]);
      await page.until("mode", mode);
      await page.keys(...[RIGHT, RIGHT, RIGHT].flatMap(tap));
      await page.until("hash", hash);
    }
  });

  test(`${backend}: the picture passes its checks`, async (t) => {
    const page = await visit(t, backend);
    await page.goto(`${site.url}?stress=100&frames=2&verify`);
    const { checks } = await eventually("the checks", async () => {
      const report = JSON.parse(
        await page.evaluate(() => document.querySelector("#report-json").textContent || "{}"),
      );
      return report.checks && report;
    });
    assert(checks.length > 0 && checks.every((check) => check.passed), JSON.stringify(checks));
  });
}
