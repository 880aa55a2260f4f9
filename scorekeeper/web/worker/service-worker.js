// Opens the home page and recent games with no connection. The network always comes first.

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));

const CACHE = "scorekeeper";
const KEPT = /^\/(static\/.*|words\/.*|games\/[0-9a-f-]{36})?$/;
const PATIENCE_MS = 4000;
const MOST_PAGES = 40;

// Once a page has come from the cache, its scripts do too, without each waiting in turn.
let offlineUntil = 0;

worker.addEventListener("install", () => worker.skipWaiting());
worker.addEventListener("activate", (event) => event.waitUntil(worker.clients.claim()));

worker.addEventListener("fetch", (event) => {
  if (event.request.method === "GET" && isKept(event.request.url))
    event.respondWith(answer(event.request));
});

// A page lists what it loaded, which includes what came before this worker did.
worker.addEventListener("message", (event) => event.waitUntil(keepAll(event.data)));

/** @param {string} address */
function isKept(address) {
  const url = new URL(address);
  return url.origin === location.origin && !url.search && KEPT.test(url.pathname);
}

/** @param {Request} request */
async function answer(request) {
  const isPage = request.mode === "navigate";
  const copy = await (await caches.open(CACHE)).match(request.url, { ignoreVary: true });
  if (!copy) return fetchAndKeep(request);
  if (!isPage && Date.now() < offlineUntil) return copy;
  const patience = new Promise((resolve) => setTimeout(resolve, PATIENCE_MS, null));
  const fresh = await Promise.race([fetchAndKeep(request).catch(() => null), patience]);
  const isGood = fresh instanceof Response && fresh.status < 500;
  if (isPage || !isGood) offlineUntil = isGood ? 0 : Date.now() + 5 * PATIENCE_MS;
  return isGood ? fresh : copy;
}

/** @param {Request} request */
async function fetchAndKeep(request) {
  const response = await fetch(request);
  const cache = await caches.open(CACHE);
  // A full disk must not cost the page itself.
  if (response.ok) await cache.put(request.url, response.clone()).catch(() => null);
  // The game is gone, or is no longer this phone's to see.
  if (response.status === 404) {
    await Promise.all(
      [request.url, `${request.url}/parts`].map((url) => cache.delete(url, { ignoreVary: true })),
    );
  }
  return response;
}

/** @param {string[]} addresses */
async function keepAll(addresses) {
  const cache = await caches.open(CACHE);
  const known = (await cache.keys()).map((request) => request.url);
  const missing = addresses.filter((address) => isKept(address) && !known.includes(address));
  await Promise.allSettled(missing.map((address) => fetchAndKeep(new Request(address))));
  const oldest = known.filter((url) => url.includes("/games/")).slice(0, -MOST_PAGES);
  await Promise.all(oldest.map((url) => cache.delete(url, { ignoreVary: true })));
}
