// The real server, the page and native clients in one room.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { connect, createServer } from "node:net";
import { join } from "node:path";
import { json } from "node:stream/consumers";
import { after, before, test } from "node:test";
import {
  binary,
  dist,
  fact,
  launch,
  native,
  press,
  project,
  scratch,
  until,
  VARIANT,
  visit,
} from "./harness.js";

const small = { viewport: { width: 640, height: 360 } };
const running = [];

function start(...args) {
  const options = { env: { ...process.env, BOO_HOME: scratch }, stdio: ["ignore", "pipe", "ignore"] };
  running.push(spawn(binary, args, options));
  return running.at(-1);
}

/** Holds everything back for 75 ms, give or take 20. It can cut the open WebSockets, and be down. */
async function slowProxy(t, server) {
  const sockets = [];
  const site = { sockets, isDown: false };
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
    if (site.isDown) return client.destroy();
    const upstream = connect(new URL(server.url).port, "127.0.0.1");
    client.once("data", (bytes) => bytes.includes("/ws/room") && sockets.push(client));
    passOn(client, upstream);
    passOn(upstream, client);
  });
  await once(proxy.listen(0, "127.0.0.1"), "listening");
  t.after(() => proxy.close());
  return Object.assign(site, { url: `http://127.0.0.1:${proxy.address().port}/` });
}

async function host(...options) {
  const process = start("serve", "--bind", "127.0.0.1:0", "--web", dist, ...options);
  return { url: `${(await once(process.stdout, "data")).toString().trim()}/` };
}

// A game of blast is short on the first, and outlasts a test on the second.
let browser, server, slowServer;
before(async () => {
  server = await host("--rules", `blast=${join(project, "tests/samples/short-blast-rules.toml")}`);
  slowServer = await host();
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
  await until(page, "seats", "1");
  while ((await fact(page, "screen")) !== "menu") await press(page, "Enter");
  assert.equal(await fact(page, "room"), room);
}

test(
  "a page and three native clients end a round on one hash, and the page returns to the lobby",
  VARIANT,
  (t) => playRound(t, server, "NEAR"),
);

test("so they do at a round trip of 150 ms, with the page's connection cut", async (t) => {
  const proxy = await slowProxy(t, server);
  await playRound(t, proxy, "FAR", () => proxy.sockets[0].destroy());
  assert.equal(proxy.sockets.length, 5);
});

const query = (page) => new URL(page.url()).search;
const untilQuery = (page, text) => page.waitForFunction((text) => location.search === text, text);

/** From the lobby's first row. */
async function startReloadAndLeave(page, mode) {
  const room = await fact(page, "room");
  await untilQuery(page, `?room=${room}&mode=${mode}`);
  while ((await fact(page, "screen")) === "menu") await press(page, "Enter");
  await until(page, "screen", "playing");
  const seat = await fact(page, "seat");

  await page.reload();
  await until(page, "screen", "playing");
  const facts = ["room", "mode", "seat", "notice"].map((name) => fact(page, name));
  assert.deepEqual(await Promise.all(facts), [room, mode, seat, null]);
  assert.equal(query(page), `?room=${room}&mode=${mode}`);

  await press(page, "Escape ArrowUp Enter");
  await until(page, "screen", "title");
  await untilQuery(page, "");
}

async function atWaysIn(t) {
  const page = await visit(t, browser, slowServer, small);
  await until(page, "screen", "title");
  await press(page, "ArrowDown ArrowDown ArrowDown ArrowDown Enter");
  await until(page, "screen", "menu");
  return page;
}

test("a reload keeps the seat that a link led to, under a new name", async (t) => {
  const page = await visit(t, browser, slowServer, { query: "?room=attic&mode=mansion&name=Ann", ...small });
  await until(page, "seats", "1");
  assert.match(await fact(page, "notice"), /No room ATTIC was open/);
  await press(page, "ArrowUp ArrowUp ArrowUp Enter B o Enter");
  await page.waitForFunction(() => sessionStorage["boo/ticket"].includes("Bo"));
  await press(page, "ArrowDown ArrowDown ArrowDown");
  await startReloadAndLeave(page, "mansion");
});

test("a reload keeps the seat from Quick match", VARIANT, async (t) => {
  const page = await atWaysIn(t);
  await press(page, "Enter");
  await until(page, "seats", "1");
  await startReloadAndLeave(page, "blast");
});

test("a reload keeps the seat in a room from the menu, and a copy of the tab gets its own", async (t) => {
  const page = await atWaysIn(t);
  await press(page, "ArrowDown ArrowDown Enter");
  await until(page, "seats", "1");
  // Like "Duplicate tab", this copies sessionStorage.
  const [copy] = await Promise.all([
    page.waitForEvent("popup"),
    page.evaluate(() => void open(location.href)),
  ]);
  await until(page, "seats", "2");
  await copy.close();
  await until(page, "seats", "1");
  await page.bringToFront();
  await startReloadAndLeave(page, "blast");
});

test("a game that ends while the connection is down is not lost without a word", async (t) => {
  const proxy = await slowProxy(t, server);
  // The browser reports each connection that fails.
  const page = await visit(t, browser, proxy, { query: "?room=GONE", expectErrors: true, ...small });
  await until(page, "seats", "1");
  const friend = start("join", server.url, "--room", "GONE", "--bot", "--headless", "--json");
  await until(page, "seats", "2");
  while ((await fact(page, "screen")) === "menu") await press(page, "Enter");
  proxy.isDown = true;
  proxy.sockets[0].destroy();
  await json(friend.stdout);
  while ((await (await fetch(`${server.url}health`)).json()).rooms > 0) await page.waitForTimeout(50);
  proxy.isDown = false;
  await page.waitForSelector('body[data-notice*="while you were away"]', { state: "attached" });
  assert.equal(await fact(page, "screen"), "menu");
});

test("a name on the page of scores is text", async (t) => {
  const name = "<img src=x>";
  native("run", "survival", "--seed", "3", "--record", "a.replay");
  native("submit", server.url, "a.replay", "--name", name);
  const page = await visit(t, browser, server, { query: "scores" });
  assert.equal(await page.textContent("tbody bdi"), name);
  assert.equal(await page.locator("img").count(), 0);
});
