// The simulation in Chromium against the native one with vectors as wide, on one thread each.
// Run scripts/build-web first, and then `npm run bench` here.

import { execFileSync } from "node:child_process";
import { launch, serve } from "./harness.js";

const ROUNDS = 3;
const median = (values) => values.toSorted((a, b) => a - b)[values.length >> 1];

function nativeMs() {
  const table = execFileSync("cargo", ["bench", "-q", "--bench", "swarm", "--", "web"], {
    cwd: "..",
    encoding: "utf8",
  });
  return Number(table.match(/\| 100000 \| [\d.]+ \| ([\d.]+)/)[1]);
}

const [browser, site] = [await launch("webgl2"), await serve()];
const [inBrowser, natively] = [[], []];
for (let round = 0; round < ROUNDS; round++) {
  natively.push(nativeMs());
  const page = await browser.newPage();
  await page.goto(`${site.url}?stress=100000&frames=2000&sim-only`);
  inBrowser.push(JSON.parse(await page.locator("#report-json:visible").textContent()).sim_ms.mean);
  await page.close();
}
const [web, native] = [median(inBrowser), median(natively)];
console.log(
  `100,000 boos: Chromium ${browser.version()} ${web.toFixed(3)} ms, native ${native.toFixed(3)} ms, ${(web / native).toFixed(2)} times`,
);
site.close();
await browser.close();
