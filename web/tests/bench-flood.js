// The CPU's part of a frame of flood in Chromium, against that of `cargo bench --bench flood`.
// Run scripts/build-web first, and then `npm run bench-flood` here.

import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { drop, launch, serve, until, visit } from "./harness.js";

const WARM_TICKS = 2400;
const FRAMES = 300;

/** Each frame gets exactly one tick, and the software adapter, which would take both cores, no draws. */
function before() {
  const [now, request] = [performance.now.bind(performance), requestAnimationFrame];
  let frames = 0;
  window.frameMs = [];
  performance.now = () => frames * (1000 / 60 + 0.001);
  window.requestAnimationFrame = (callback) =>
    request((time) => {
      const start = now();
      frames++;
      callback(time);
      window.frameMs.push(now() - start);
    });
  window.GPURenderPassEncoder.prototype.draw = () => {};
}

const [browser, site] = [await launch("webgpu"), await serve()];
const page = await visit({ after() {} }, browser, site, { before, speed: 100 });
await until(page, "screen", "title");
await drop(page, "flood.toml", readFileSync("../benches/flood.toml"));
await until(page, "mode", "flood");
await page.keyboard.down("Space");
const isDone = (ticks) => Number(document.body.dataset.ticks) >= ticks;
await page.waitForFunction(isDone, WARM_TICKS + FRAMES, { timeout: 0, polling: 1000 });
const times = await page.evaluate((frames) => window.frameMs.slice(-frames), FRAMES);
const web = times.sort((a, b) => a - b)[FRAMES / 2];
const version = browser.version();
site.close();
await browser.close();

const table = execFileSync("cargo", ["bench", "-q", "--bench", "flood"], { cwd: "..", encoding: "utf8" });
const native = Number(table.match(/`low`.*part is ([\d.]+)/)[1]);
console.log(
  `Chromium ${version} ${web.toFixed(1)} ms, native ${native} ms, ${(web / native).toFixed(2)} times`,
);
