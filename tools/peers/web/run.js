// Runs one page once in Chromium, and prints its report as JSON. scripts/compare --cpu calls this.

import assert from "node:assert/strict";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { parseArgs } from "node:util";
import { launch } from "../../../web/tests/harness.js";
import { serve } from "./serve.js";

const USAGE =
  "usage: node run.js --engine boo-page|pixi|phaser --backend webgpu|webgl2 --boos N --frames N " +
  "--site DIR --sprite FILE [--png FILE] [--draws drop]";
const REQUIRED = ["engine", "backend", "boos", "frames", "site", "sprite"];
const here = fileURLToPath(new URL(".", import.meta.url));

/** @typedef {Record<string, string>} Options */

function readOptions() {
  const text = { type: /** @type {const} */ ("string") };
  const { values } = parseArgs({
    options: Object.fromEntries([...REQUIRED, "png", "draws"].map((name) => [name, text])),
  });
  if (REQUIRED.some((name) => !values[name])) throw new Error(USAGE);
  return /** @type {Options} */ (values);
}

/**
 * By nearest rank, as the game does it.
 * @param {number[]} times
 */
function spread(times) {
  const sorted = [...times].sort((a, b) => a - b);
  const rank = (/** @type {number} */ percent) => sorted[Math.ceil((sorted.length * percent) / 100) - 1];
  const mean = sorted.reduce((sum, time) => sum + time) / sorted.length;
  return { median: rank(50), p99: rank(99), mean, max: rank(100) };
}

/**
 * Rejects at the first sign that the page may not be drawing, which would make it look fast.
 * @param {import("playwright-core").Page} page
 * @returns {Promise<never>}
 */
function failure(page) {
  return new Promise((_, reject) => {
    page.on("pageerror", reject);
    page.on("console", (message) => {
      // WebGPU and WebGL report invalid calls and lost devices as mere warnings.
      const isInvalid = message.type() === "warning" && /invalid|error|lost/i.test(message.text());
      if (message.type() === "error" || isInvalid) reject(new Error(message.text()));
    });
    page
      .textContent('[data-screen="unsupported"] #message', { timeout: 0 })
      .then((message) => reject(new Error(`the page says: ${message}`)), reject);
  });
}

/**
 * @param {import("playwright-core").Browser} browser
 * @param {string} address
 * @param {Options} options
 */
async function measure(browser, address, { engine, backend, boos, frames, png, draws }) {
  // The game's service worker would be filling its cache during the first frames.
  const page = await browser.newPage({ viewport: { width: 1280, height: 720 }, serviceWorkers: "block" });
  // Only for a page that hangs: several times what a software adapter needs.
  page.setDefaultTimeout(Math.min((Number(frames) + 10) * (5000 + Number(boos) / 5), 2 ** 31 - 1));
  await page.addInitScript({ path: join(here, "pages/pace.js") });
  const query = new URLSearchParams({ engine, backend, stress: boos, frames, cull: "off" });
  if (draws === "drop") query.set("drop-draws", "");
  const finished = page.goto(`${address}?${query}`).then(() => page.textContent("#report-json:visible"));
  const report = JSON.parse(String(await Promise.race([finished, failure(page)])));

  /** @type {{ adapter: string, backend: string, frameMs: number[] }} */
  const { frameMs, ...device } = await page.evaluate("paced");
  assert(device.backend === backend, `${engine} did not draw with ${backend}`);
  assert(await page.evaluate("crossOriginIsolated"), "the page has only a coarse clock");
  if (png) await page.screenshot({ path: png, style: "#report { display: none }" });

  const { version, ...figures } = report;
  const callbackMs = spread(frameMs.slice(-Number(frames)));
  return {
    ...figures,
    ...device,
    cpu_ms: engine === "boo-page" ? report.cpu_ms : callbackMs,
    callback_ms: callbackMs,
    // The game's `version` is that of its report's format.
    versions: [`Chromium ${browser.version()}`, ...(engine === "boo-page" ? [] : [version])],
  };
}

/** @param {Options} options */
async function run(options) {
  const isGame = options.engine === "boo-page";
  const browser = await launch(options.backend);
  const site = await serve(isGame ? options.site : here, { "/sprite.png": options.sprite });
  try {
    return await measure(browser, site.url + (isGame ? "/index.html" : "/pages/index.html"), options);
  } finally {
    site.close();
    await browser.close();
  }
}

try {
  console.log(JSON.stringify(await run(readOptions())));
} catch (error) {
  console.error(`error: ${error instanceof Error ? error.message : error}`);
  process.exitCode = 1;
}
