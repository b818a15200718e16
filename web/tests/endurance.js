// Plays each replay in a folder to its end in the browser, and compares the hash with the native
// one: `node tests/endurance.js FOLDER`. scripts/soak runs it.

import assert from "node:assert/strict";
import { readFileSync, readdirSync } from "node:fs";
import { resolve } from "node:path";
import { after, test } from "node:test";
import { drop, fact, launch, native, serve, until, visit } from "./harness.js";

const [browser, site] = [await launch("webgl2"), await serve()];
after(() => (site.close(), browser.close()));

const files = readdirSync(process.argv[2]).map((name) => resolve(process.argv[2], name));
assert(files.length > 0, "there is no replay in the folder");
for (const file of files) {
  test(file, async (t) => {
    const end = JSON.parse(native("replay", file, "--json"));
    const page = await visit(t, browser, site, { viewport: { width: 960, height: 540 } });
    await until(page, "screen", "title");
    await drop(page, "a.replay", readFileSync(file));
    await until(page, "mode", end.mode);
    // Dragging the timeline past its end seeks to the last tick.
    await page.mouse.move(600, 520);
    await page.mouse.down();
    await page.mouse.move(959, 520);
    await page.mouse.up();
    await until(page, "screen", "over");
    assert.deepEqual([await fact(page, "ticks"), await fact(page, "hash")], [`${end.ticks}`, end.hash]);
  });
}
