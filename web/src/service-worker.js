// Keeps one whole version of the site for playing offline.
//
// A version's files live in a folder named after its hash, and its index.html names only those.
// So whichever index.html the page gets, fresh or kept, it never loads a file of another version.

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
const VERSION = "{{version}}";
const FILES = "{{files}}".split(" ").map((name) => `${VERSION}/${name}`);
// One host may serve several copies of the game from different folders.
const CACHE_PREFIX = `boo ${worker.registration.scope} `;
const CACHE = CACHE_PREFIX + VERSION;
// On a connection that barely works, the kept page is better than a long wait.
const NETWORK_PATIENCE_MS = 3000;

async function keepThisVersion() {
  const page = await fetch("./", { cache: "no-cache" });
  if (!page.ok || !(await page.clone().text()).includes(VERSION)) {
    throw new Error("the site changed while it was being saved");
  }
  const cache = await caches.open(CACHE);
  await cache.addAll([...FILES, "manifest.webmanifest"]);
  await cache.put("./", page);
  await worker.skipWaiting();
}

async function dropOtherVersions() {
  const others = (await caches.keys()).filter((name) => name.startsWith(CACHE_PREFIX) && name !== CACHE);
  await Promise.all(others.map((name) => caches.delete(name)));
  await worker.clients.claim();
}

/** @param {Request} request */
async function freshPageOrKept(request) {
  const kept = await caches.match("./", { cacheName: CACHE });
  const fresh = fetch(request.url, { cache: "no-cache", redirect: "manual" });
  if (!kept) return fresh;
  /** @type {Promise<Response>} */
  const late = new Promise((resolve) => setTimeout(resolve, NETWORK_PATIENCE_MS, kept));
  return Promise.race([fresh.then((page) => (page.status >= 400 ? kept : page)).catch(() => kept), late]);
}

/** @param {Request} request */
async function keptFileOrFresh(request) {
  return (await caches.match(request, { cacheName: CACHE, ignoreVary: true })) ?? fetch(request);
}

worker.addEventListener("install", (event) => event.waitUntil(keepThisVersion()));
worker.addEventListener("activate", (event) => event.waitUntil(dropOtherVersions()));
worker.addEventListener("fetch", (event) => {
  const address = event.request.url.split(/[?#]/)[0];
  const isPage = [worker.registration.scope, `${worker.registration.scope}index.html`].includes(address);
  if (event.request.method === "GET") {
    event.respondWith(isPage ? freshPageOrKept(event.request) : keptFileOrFresh(event.request));
  }
});
