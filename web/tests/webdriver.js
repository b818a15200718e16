// WebKit and Firefox in real windows under Xvfb, by the W3C's WebDriver. Playwright drives only
// its own builds of them.

import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { createServer } from "node:net";
import { setTimeout as sleep } from "node:timers/promises";
import { scratch } from "./harness.js";

const PATIENCE_MS = 240_000;

const miniBrowser = () =>
  execFileSync("find", ["/usr/lib", "-maxdepth", "3", "-name", "MiniBrowser"]).toString().split("\n")[0];

export const ENGINES = {
  webkit: {
    driver: "WebKitWebDriver",
    backends: ["webgl2"],
    capabilities: () => ({ "webkitgtk:browserOptions": { binary: miniBrowser(), args: ["--automation"] } }),
  },
  firefox: {
    driver: "geckodriver",
    backends: ["webgl2", "webgpu"],
    capabilities: (backend) => ({
      "moz:firefoxOptions": {
        prefs: { "dom.webgpu.enabled": backend === "webgpu", "gfx.webgpu.ignore-blocklist": true },
      },
    }),
  },
};

/** Waits for `check` to give something. The limit is only there to end a test that has failed. */
export async function eventually(what, check) {
  for (const end = Date.now() + PATIENCE_MS; Date.now() < end; await sleep(100)) {
    const found = await check();
    if (found) return found;
  }
  assert.fail(`never saw: ${what}`);
}

async function freePort() {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address();
  await once(server.close(), "close");
  return port;
}

/** A browser with nothing stored, which closes with the test. */
export async function open(test, engine, backend) {
  const groups = [];
  // A driver that is killed leaves its browser behind, so the whole group goes.
  const stop = () => groups.splice(0).forEach((child) => child.exitCode ?? process.kill(-child.pid));
  process.on("exit", stop);
  test.after(stop);
  async function start(program, args, options) {
    const child = spawn(program, args, { detached: true, stdio: "ignore", ...options });
    await once(child, "spawn");
    groups.unshift(child);
    return child;
  }

  const screen = "-displayfd 1 -noreset -nolisten tcp -screen 0 1024x768x24".split(" ");
  const xvfb = await start("Xvfb", screen, { stdio: ["ignore", "pipe", "ignore"] });
  const DISPLAY = `:${String(await once(xvfb.stdout, "data")).trim()}`;
  const env = { ...process.env, DISPLAY, GDK_BACKEND: "x11", HOME: scratch, XDG_RUNTIME_DIR: scratch };
  delete env.WAYLAND_DISPLAY;
  const port = await freePort();
  await start(engine.driver, [`--port=${port}`], { env: { ...env, TMPDIR: scratch } });

  let address = `http://127.0.0.1:${port}`;
  async function post(path, body) {
    const headers = { "content-type": "application/json" };
    const response = await fetch(address + path, { method: "POST", headers, body: JSON.stringify(body) });
    const { value } = await response.json();
    assert(response.ok, `${path}: ${value?.error}: ${value?.message}`);
    return value;
  }
  await eventually(engine.driver, () => fetch(`${address}/status`).catch(() => {}));
  const alwaysMatch = { ...engine.capabilities(backend), timeouts: { script: PATIENCE_MS } };
  address += `/session/${(await post("/session", { capabilities: { alwaysMatch } })).sessionId}`;

  const evaluate = (code, ...args) =>
    post("/execute/sync", { script: `return (${code})(...arguments)`, args });
  const facts = () => evaluate(() => ({ ...document.body.dataset }));
  const act = (source) => post("/actions", { actions: [source] });
  return {
    goto: (url) => post("/url", { url }),
    evaluate,
    facts,
    until: (name, value) => eventually(`${name} ${value}`, async () => (await facts())[name] === value),
    /** Takes a type, `keyDown` or `keyUp`, and a key for each step. */
    keys: (...steps) =>
      act({ type: "key", id: "keys", actions: steps.map(([type, value]) => ({ type, value })) }),
  };
}
