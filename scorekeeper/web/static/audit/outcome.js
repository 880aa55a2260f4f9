// What follows a write: the page shows the new state, and says that it worked.

import { toast } from "../web/js/dialogs.js";
import { load, store } from "../web/js/storage.js";

const KEY = "message-for-next-page";

/**
 * The promise never settles, so whatever waits on it stays disabled while the browser leaves.
 * @param {string} message
 * @param {string} [path] By default, this page again.
 * @returns {Promise<never>}
 */
export function leave(message, path) {
  store(KEY, message);
  if (path) location.replace(path);
  else location.reload();
  return new Promise(() => {});
}

/**
 * The table's page redraws itself in place. Any other is loaded again.
 * @param {string} message
 */
export async function refresh(message) {
  if (!document.body.classList.contains("at-table")) return leave(message);
  toast(message);
  document.dispatchEvent(new Event("scorekeeper:refresh"));
}

export function showMessageLeft() {
  const message = load(KEY, "");
  if (!message) return;
  store(KEY, null);
  toast(message);
}
