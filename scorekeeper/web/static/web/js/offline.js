// Over HTTPS, keeps what a page needs in order to open with no connection.
// Plain HTTP has neither service workers nor caches, and there all this does nothing.

const CACHE = "scorekeeper";

/** Call it once the page has loaded all its scripts. */
export async function workOffline() {
  try {
    await navigator.serviceWorker.register("/service-worker.js");
    const { active } = await navigator.serviceWorker.ready;
    const loaded = performance
      .getEntriesByType("resource")
      .map((resource) => resource.name.split("#")[0]);
    const pages = ["/", location.pathname];
    active?.postMessage([...loaded, ...pages.map((path) => location.origin + path)]);
  } catch {
    // The page works without it.
  }
}

/**
 * @param {string} path
 * @param {string} text
 */
export async function keepCopy(path, text) {
  await globalThis.caches
    ?.open(CACHE)
    .then((cache) => cache.put(path, new Response(text)))
    .catch(() => null);
}

/** @param {string} path */
export async function keptCopy(path) {
  const copy = await globalThis.caches?.match(path).catch(() => null);
  return copy?.text();
}

/** @param {string[]} paths */
export async function dropCopies(paths) {
  await globalThis.caches
    ?.open(CACHE)
    .then((cache) => Promise.all(paths.map((path) => cache.delete(path, { ignoreVary: true }))))
    .catch(() => null);
}

/** Keeps the screen lit while the page is in sight, where the browser allows it. */
export function stayAwake() {
  const hold = () => document.hidden || navigator.wakeLock?.request().catch(() => null);
  document.addEventListener("visibilitychange", hold);
  hold();
}
