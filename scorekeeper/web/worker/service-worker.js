// Opens the home page and recent games with no connection.
//
// A page comes from the network if it can. Its files have their version in their addresses, so
// those come from the cache, and stay there for as long as a kept page is of that version.

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));

const CACHE = "scorekeeper";
const PAGE = /^\/(games\/[0-9a-f-]{36})?$/;
const FILE = /^\/static\//;
const PATIENCE_MS = 4000;
const MOST_GAMES = 20;
const ANY = { ignoreVary: true };

worker.addEventListener("install", () => worker.skipWaiting());
worker.addEventListener("activate", (event) => event.waitUntil(worker.clients.claim()));

worker.addEventListener("fetch", (event) => {
  const { request } = event;
  if (request.method !== "GET") return;
  if (is(PAGE, request.url)) event.respondWith(answerPage(request));
  if (is(FILE, request.url)) event.respondWith(answerFile(request));
});

// Once a page has loaded, it lists itself and its files, some of which came before this worker.
worker.addEventListener("message", (event) => event.waitUntil(keepAll(event.data)));

/**
 * @param {RegExp} kind
 * @param {string} address
 */
function is(kind, address) {
  const url = new URL(address);
  return url.origin === location.origin && !url.search && kind.test(url.pathname);
}

// The files of release 1.0.0 have none.
const versionOf = (address = "") => address.match(/\/static\/([0-9a-f]{12})\//)?.[1] ?? "";

/** @param {Response} page */
async function filesOf(page) {
  const links = (await page.clone().text()).matchAll(/ (?:href|src)="(\/static\/[^"#]+)/g);
  return [...links].map((link) => location.origin + link[1]);
}

/** @param {Response} page */
const versionOfPage = async (page) => versionOf((await filesOf(page))[0]);

/**
 * A full disk must not cost the page itself.
 * @param {string} address
 * @param {Response} response
 */
async function keep(address, response) {
  await (await caches.open(CACHE)).put(address, response.clone()).catch(() => null);
}

/** @param {string[]} addresses */
async function forget(addresses) {
  const cache = await caches.open(CACHE);
  await Promise.all(addresses.map((address) => cache.delete(address, ANY)));
}

/** @param {Request} request */
async function answerFile(request) {
  const copy = await caches.match(request.url, ANY);
  if (copy) return copy;
  const response = await fetch(request);
  // Asked for a version that it does not have, the server sends another, which is not to be kept.
  const isRight = response.headers.get("Cache-Control")?.includes("immutable");
  if (response.status === 200 && isRight) await keep(request.url, response);
  return response;
}

/** @param {Request} request */
async function answerPage(request) {
  const copy = await caches.match(request.url, ANY);
  if (!copy) return fetchPage(request);
  const patience = new Promise((resolve) => setTimeout(resolve, PATIENCE_MS, null));
  const fresh = await Promise.race([fetchPage(request, copy).catch(() => null), patience]);
  return fresh instanceof Response && fresh.status < 500 ? fresh : copy;
}

/**
 * @param {Request} request
 * @param {Response} [copy] Only `keepPage` replaces it with another version, whose files it keeps first.
 */
async function fetchPage(request, copy) {
  const version = copy && (await versionOfPage(copy));
  const response = await fetch(request);
  if (response.ok && (!copy || version === (await versionOfPage(response))))
    await keep(request.url, response);
  // The game is gone, or is no longer this phone's to see.
  if (response.status === 404) await forget([request.url, `${request.url}/parts`]);
  return response;
}

/** @param {string[]} addresses */
const keepFiles = (addresses) =>
  Promise.all([...new Set(addresses)].map((address) => answerFile(new Request(address))));

/**
 * @param {string} address
 * @param {string} version
 */
async function keepPage(address, version) {
  const copy = await caches.match(address, ANY);
  if (copy && (await versionOfPage(copy)) === version) return;
  const page = await fetch(address);
  if (!page.ok) return;
  await keepFiles(await filesOf(page));
  await keep(address, page);
}

/** @param {string[]} addresses */
async function keepAll(addresses) {
  const files = addresses.filter((address) => is(FILE, address));
  const pages = addresses.filter((address) => is(PAGE, address));
  const version = versionOf(files[0]);
  try {
    await keepFiles(files);
    await Promise.all(pages.map((address) => keepPage(address, version)));
  } catch {
    // With no connection, what is kept stays as it is.
    return;
  }
  await tidy(version);
}

/**
 * Forgets the oldest games, and the files of every version that no page needs.
 * @param {string} version The open page's.
 */
async function tidy(version) {
  const cache = await caches.open(CACHE);
  const kept = (await cache.keys()).map((request) => request.url);
  const pages = kept.filter((address) => is(PAGE, address));
  const oldest = pages.filter((address) => address.includes("/games/")).slice(0, -MOST_GAMES);
  await forget(oldest.flatMap((address) => [address, `${address}/parts`]));
  const needed = new Set([version]);
  for (const address of pages) {
    const page = await cache.match(address, ANY);
    if (page) needed.add(await versionOfPage(page));
  }
  await forget(kept.filter((address) => is(FILE, address) && !needed.has(versionOf(address))));
}
