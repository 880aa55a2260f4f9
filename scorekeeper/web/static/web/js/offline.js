// Keeps what a table needs for when it has no connection.
// Plain HTTP has neither service workers nor caches, so there only the open page is made ready.

import { load, store } from "./storage.js";

const CACHE = "scorekeeper";
const ANY = { ignoreVary: true };

/** @param {string} id Of a template in the page. */
function linksIn(id) {
  const template = document.getElementById(id);
  if (!(template instanceof HTMLTemplateElement)) return [];
  return [...document.importNode(template.content, true).querySelectorAll("link")];
}

/** @returns {Record<string, string>} Each one's address, by its name. */
export const engineFiles = () =>
  Object.fromEntries(linksIn("engine").map(({ href }) => [href.split("/").at(-1), href]));

export const hasEngine = () => linksIn("engine").length > 0;

/** @type {Promise<unknown> | undefined} */
let loaded;

/** Fetches what the page loads only on demand, as there may be no connection by then. */
export function loadTheRest() {
  loaded ??= Promise.allSettled(linksIn("later").map(({ rel, href }) => rel && import(href))).then(
    () => document.body.toggleAttribute("data-loaded", true),
  );
  return loaded;
}

/**
 * Call it once the page works. Only a phone that keeps score is given the engine.
 * @param {boolean} [scores] Whether this one does, if the page knows.
 */
export async function workOffline(scores) {
  if (scores !== undefined) store("scores", scores || load("scores", false));
  await loadTheRest();
  try {
    const { serviceWorker } = navigator;
    await serviceWorker.register("/service-worker.js");
    const registration = await serviceWorker.ready;
    const files = performance.getEntriesByType("resource").map(({ name }) => name.split("#")[0]);
    const pages = ["/", "/offline", location.pathname].map((path) => location.origin + path);
    const forScorers = load("scores", true) ? ["engine", "new-games"].flatMap(linksIn) : [];
    const lists = {
      language: document.documentElement.lang,
      needed: [...files.filter((address) => address.includes("/static/")), ...pages],
      wanted: forScorers.map(({ href }) => href),
    };
    const tell = () => registration.active?.postMessage(lists);
    // Just after an upgrade, the worker that is told first is the earlier release's.
    serviceWorker.oncontrollerchange = tell;
    tell();
  } catch {
    // The page works without it.
  }
}

/** Asks the browser not to clear what waits on this phone when it is short of room. */
export const keepForGood = () => navigator.storage?.persist?.().catch(() => null);

/**
 * @template T
 * @param {(cache: Cache) => Promise<T>} work
 */
const inCache = async (work) =>
  globalThis.caches
    ?.open(CACHE)
    .then(work)
    .catch(() => undefined);

/** @type {(path: string, text: string) => Promise<unknown>} */
export const keepCopy = (path, text) => inCache((cache) => cache.put(path, new Response(text)));

/** @param {string} path */
export const keptCopy = (path) => inCache(async (cache) => (await cache.match(path))?.text());

/** @param {string[]} paths */
export const dropCopies = (paths) =>
  inCache((cache) => Promise.all(paths.map((path) => cache.delete(path, ANY))));

/** @param {string} kind The page of a game not yet begun, if this phone could open one by itself. */
export const blankTable = async (kind) =>
  hasEngine() && navigator.serviceWorker?.controller
    ? inCache((cache) => cache.match(`/new/${kind}/table`, ANY))
    : undefined;

/**
 * Keeps the page of a game that the server has not heard of, and so would answer with 404.
 * @param {string} path
 * @param {string} html
 * @param {Headers} blank The blank page's.
 */
export function keepPage(path, html, blank) {
  const names = ["Content-Type", "Content-Security-Policy"];
  const headers = new Headers(names.map((name) => [name, blank.get(name) ?? ""]));
  headers.set("Only-Here", "yes");
  return inCache((cache) => cache.put(path, new Response(html, { headers })).then(() => true));
}

/** Keeps the screen lit while the page is in sight, where the browser allows it. */
export function stayAwake() {
  const hold = () => document.hidden || navigator.wakeLock?.request().catch(() => null);
  document.addEventListener("visibilitychange", hold);
  hold();
}
