// Starts a game, once however often the button is tapped or the request is repeated.

import { api, persist } from "./api.js";
import { store } from "./storage.js";
import { uuid } from "./uuid.js";

/** @typedef {{kind: string, players: string[], preset: string, rules: import("./types.js").Values}} Setup */

/** @type {Map<string, string>} */
const keys = new Map();
addEventListener("pageshow", () => keys.clear());

/** @param {Setup} setup */
export async function startGame(setup) {
  const wanted = JSON.stringify(setup);
  const key = keys.get(wanted) ?? uuid();
  keys.set(wanted, key);
  const game = await persist(() => api("POST", "/games", setup, { "Idempotency-Key": key }));
  store("last-players", setup.players);
  store(`last-setup:${setup.kind}`, setup);
  location.assign(`/games/${game.id}`);
}
