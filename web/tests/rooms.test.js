// The real server, the page and native clients in one room.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { connect, createServer } from "node:net";
import { join } from "node:path";
import { json } from "node:stream/consumers";
import { after, before, test } from "node:test";
import { binary, dist, fact, launch, native, press, project, scratch, until, visit } from "./harness.js";

const small = { viewport: { width: 640, height: 360 } };
const running = [];

function start(...args) {
  const options = { env: { ...process.env, BOO_HOME: scratch }, stdio: ["ignore", "pipe", "ignore"] };
  running.push(spawn(binary, args, options));
  return running.at(-1);
}

/** Holds everything back for 75 ms, give or take 20, and can cut the open WebSockets. */
async function slowProxy(t, server) {
  const sockets = [];
  const passOn = (from, to) => {
    let queue = Promise.resolve();
    const later = (action) => {
      const due = new Promise((resolve) => setTimeout(resolve, 55 + 40 * Math.random()));
      queue = queue.then(() => due).then(action);
    };
    from.setNoDelay().on("error", () => {});
    from.on("data", (bytes) => later(() => to.write(bytes))).on("close", () => later(() => to.end()));
  };
  const proxy = createServer((client) => {
    const upstream = connect(new URL(server.url).port, "127.0.0.1");
    client.once("data", (bytes) => bytes.includes("/ws/room") && sockets.push(client));
    passOn(client, upstream);
    passOn(upstream, client);
  });
  await once(proxy.listen(0, "127.0.0.1"), "listening");
  t.after(() => proxy.close());
  return { url: `http://127.0.0.1:${proxy.address().port}/`, sockets };
}

let browser, server;
before(async () => {
  const rules = `blast=${join(project, "tests/samples/short-blast-rules.toml")}`;
  const process = start("serve", "--bind", "127.0.0.1:0", "--web", dist, "--rules", rules);
  server = { url: `${(await once(process.stdout, "data")).toString().trim()}/` };
  browser = await launch("webgl2");
});
after(() => (running.forEach((process) => process.kill()), browser.close()));

async function playRound(t, site, room, meanwhile) {
  const page = await visit(t, browser, site, { query: `?room=${room}&name=Page`, ...small });
  await until(page, "seats", "1");
  const clients = [1, 2, 3].map(() =>
    start("join", site.url, "--room", room, "--bot", "--headless", "--json"),
  );
  const ends = Promise.all(clients.map((client) => json(client.stdout)));
  await until(page, "screen", "playing");
  const corner = await fact(page, "pos");
  await page.keyboard.down("ArrowRight");
  await page.waitForFunction((corner) => document.body.dataset.pos !== corner, corner);
  await meanwhile?.(page);
  await until(page, "screen", "over");
  const hash = await fact(page, "hash");
  assert.match(hash, /^[0-9a-f]{16}$/);
  assert.deepEqual(
    (await ends).map((end) => end.hash),
    [hash, hash, hash],
  );
  return page;
}

test("a page and three native clients end a round on one hash, and the page returns to the lobby", async (t) => {
  const page = await playRound(t, server, "NEAR");
  await page.waitForFunction(() => document.body.dataset.seats === "1");
  while ((await fact(page, "screen")) !== "menu") await press(page, "Enter");
  assert.equal(await fact(page, "room"), "NEAR");
});

test("so they do at a round trip of 150 ms, with the page's connection cut", async (t) => {
  const proxy = await slowProxy(t, server);
  await playRound(t, proxy, "FAR", () => proxy.sockets[0].destroy());
  assert.equal(proxy.sockets.length, 5);
});

test("a name on the page of scores is text", async (t) => {
  const name = "<img src=x>";
  native("run", "survival", "--seed", "3", "--record", "a.replay");
  native("submit", server.url, "a.replay", "--name", name);
  const page = await visit(t, browser, server, { query: "scores" });
  assert.equal(await page.textContent("tbody bdi"), name);
  assert.equal(await page.locator("img").count(), 0);
});
