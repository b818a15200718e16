// A maker's folder on the page, as the browser really hands it over.

import assert from "node:assert/strict";
import { readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, before, test } from "node:test";
import { fact, launch, native, press, scratch, serve, until, untilIdle, visit } from "./harness.js";

const folder = join(scratch, "mine");
const small = { viewport: { width: 640, height: 360 } };

let browser, site, sheets;
before(async () => {
  [browser, site] = [await launch("webgl2"), await serve()];
  native("skin", "mine/skin");
  native("levels", "maze", "--save", "mine/maps");
  sheets = readdirSync(join(folder, "skin")).filter((name) => name.endsWith(".png")).length;
  writeFileSync(join(folder, "skin/boo.png"), "not a picture");
});
after(() => (site.close(), browser.close()));

async function dropFolder(page) {
  const devtools = await page.context().newCDPSession(page);
  const data = { items: [], files: [folder], dragOperationsMask: 1 };
  for (const type of ["dragEnter", "dragOver", "drop"]) {
    await devtools.send("Input.dispatchDragEvent", { type, x: 300, y: 200, data });
  }
}

async function pickFolder(page) {
  const chooser = page.waitForEvent("filechooser");
  await press(page, "ArrowUp ArrowUp Enter");
  await until(page, "screen", "menu");
  await untilIdle(page);
  await press(page, "ArrowUp ArrowUp ArrowUp Enter");
  await (await chooser).setFiles(folder);
}

for (const [way, open] of Object.entries({ dropped: dropFolder, picked: pickFolder })) {
  test(`a ${way} folder's map is played in its whole skin, and the one bad sheet is named`, async (t) => {
    const page = await visit(t, browser, site, small);
    await until(page, "screen", "title");
    await open(page);
    await until(page, "screen", "playing");
    assert.equal(await fact(page, "mode"), "maze");
    const notice = await fact(page, "notice");
    assert.match(notice, new RegExp(`Now using ${sheets - 1} of your sheets`));
    assert.match(notice, /boo\.png/);
  });
}
