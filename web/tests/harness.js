// A static server for the built site, real Chromium, and the native game to compare with.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { existsSync, mkdtempSync, readFileSync, rmSync } from "node:fs";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import { delimiter, extname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { chromium } from "playwright-core";

export const project = fileURLToPath(new URL("../..", import.meta.url));
export const dist = process.env.BOO_SITE ?? join(project, "web/dist");
const SUB_PATH = "/some/deep folder/";
const TYPES = { ".html": "text/html", ".js": "text/javascript", ".png": "image/png" };
const QUIET = [
  "--disable-background-networking",
  "--disable-component-update",
  "--disable-sync",
  "--disable-quic",
];
// On Linux, Mesa's software adapter draws a frame four times as fast as Chromium's own.
const MESA = process.env.LIBGL_ALWAYS_SOFTWARE ? ["--use-angle=gl-egl", "--ignore-gpu-blocklist"] : [];
const FLAGS = {
  webgpu: [
    "--enable-unsafe-webgpu",
    "--enable-features=Vulkan",
    "--use-vulkan=swiftshader",
    "--use-angle=swiftshader",
  ],
  webgl2: MESA,
  none: ["--disable-gpu", "--disable-software-rasterizer", "--disable-3d-apis"],
};

/** Options for a test that repeats another under other conditions, which a sample leaves out. */
export const VARIANT = { skip: Boolean(process.env.BOO_SAMPLE) && "scripts/soak runs it" };
export const BACKENDS = ["webgpu", "webgl2"];
export const scratch = mkdtempSync(join(tmpdir(), "boo-web-"));
process.on("exit", () => rmSync(scratch, { recursive: true }));

export const binary = process.env.BOO ?? join(project, "target/debug/boo");

export function native(...args) {
  const env = { ...process.env, BOO_HOME: scratch, XDG_RUNTIME_DIR: scratch };
  return execFileSync(binary, args, { cwd: scratch, env, maxBuffer: 1 << 28 }).toString();
}

/** `site.alter` may change or withhold any file. */
export async function serve() {
  const site = { alter: (_name, bytes) => bytes };
  const server = createServer((request, response) => {
    const path = decodeURIComponent(new URL(request.url, "http://localhost").pathname);
    const name = path.slice(SUB_PATH.length) || "index.html";
    const file = join(dist, name);
    const bytes = path.startsWith(SUB_PATH)
      ? site.alter(name, existsSync(file) ? readFileSync(file) : null)
      : null;
    response.writeHead(bytes ? 200 : 404, {
      "content-type": TYPES[extname(name)] ?? "application/octet-stream",
    });
    response.end(bytes);
  });
  await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve));
  site.url = encodeURI(`http://127.0.0.1:${server.address().port}${SUB_PATH}`);
  site.close = () => (server.close(), server.closeAllConnections());
  return site;
}

export function launch(backend) {
  const names = ["chromium", "chromium-browser", "google-chrome"];
  const found = names.flatMap((name) =>
    process.env.PATH.split(delimiter).map((folder) => join(folder, name)),
  );
  const executablePath = process.env.CHROMIUM ?? found.find(existsSync);
  assert(executablePath, "Chromium is missing: run scripts/test, or set CHROMIUM");
  return chromium.launch({ executablePath, args: [...QUIET, ...FLAGS[backend]] });
}

/** A fresh visitor. The test fails if the console shows an error or anything comes from elsewhere. */
export async function visit(test, browser, site, options = {}) {
  const { query = "", before, quality = "low", speed = 50, expectErrors, ...contextOptions } = options;
  const context = await browser.newContext({ viewport: { width: 1280, height: 720 }, ...contextOptions });
  context.setDefaultTimeout(90_000);
  const page = await context.newPage();
  const errors = [];
  page.on("pageerror", (error) => errors.push(error.message));
  page.on("console", (message) => {
    // WebGPU and WebGL report invalid calls and shaders as mere warnings.
    const isInvalid = /invalid|error/i.test(message.text()) && message.type() === "warning";
    if (message.type() === "error" || isInvalid) errors.push(message.text());
  });
  page.on(
    "request",
    (request) =>
      /^(blob|data):/.test(request.url()) || request.url().startsWith(site.url) || errors.push(request.url()),
  );
  test.after(async () => {
    await context.close();
    if (!expectErrors) assert.deepEqual(errors, []);
  });
  // Half speed leaves a slow machine time to act before the first boo arrives.
  await page.addInitScript(
    (text) => (localStorage["boo/settings.toml"] ??= text),
    `picture.quality = '${quality}'\ncomfort.speed = ${speed}`,
  );
  if (before) await page.addInitScript(before);
  await page.goto(site.url + query);
  return page;
}

export const fact = (page, name) => page.getAttribute("body", `data-${name}`);
export const until = (page, name, value) =>
  page.waitForSelector(`body[data-${name}="${value}"]`, { state: "attached" });
export const position = async (page) => (await fact(page, "pos")).split(",").map(Number);

/** Waits for Mario to pass a line: `["x", ">", 700]`. */
export function untilPast(page, axis, side, line) {
  const isPast = ([index, sign, line]) => sign * (document.body.dataset.pos.split(",")[index] - line) > 0;
  return page.waitForFunction(isPast, ["xy".indexOf(axis), side === ">" ? 1 : -1, line]);
}

/** Waits until the page has drawn nothing for a moment. */
export function untilIdle(page) {
  return page.evaluate(async () => {
    const original = window.requestAnimationFrame;
    let frames;
    window.requestAnimationFrame = (callback) => (frames++, original(callback));
    do {
      frames = 0;
      await new Promise((resolve) => original(() => setTimeout(resolve, 500)));
    } while (frames > 0);
    window.requestAnimationFrame = original;
  });
}

/** It runs in the page. */
export function dropFile([name, bytes]) {
  const dataTransfer = new DataTransfer();
  dataTransfer.items.add(new File([new Uint8Array(bytes)], name));
  document
    .querySelector("canvas")
    .dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true }));
}

export const drop = (page, name, bytes) => page.evaluate(dropFile, [name, [...bytes]]);

/** Gives a function that takes an event's type and an `[x, y]` for each finger that is down. */
export async function touchscreen(page) {
  const session = await page.context().newCDPSession(page);
  return (type, ...points) =>
    session.send("Input.dispatchTouchEvent", {
      type,
      touchPoints: points.map(([x, y], id) => ({ x, y, id })),
    });
}

export async function press(page, keys) {
  for (const key of keys.split(" ")) await page.keyboard.press(key);
}

export async function savedScores(page) {
  const bytes = await page.evaluate(() => localStorage["boo/scores.json"]);
  return JSON.parse(Buffer.from(bytes, "latin1").toString()).scores;
}
