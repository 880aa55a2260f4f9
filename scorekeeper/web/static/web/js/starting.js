// Starts a game, once however often the request is repeated, and goes to it.

import { once, persist } from "./api.js";
import { leave } from "./forms.js";
import { store } from "./storage.js";

/** @typedef {{kind: string, players: string[], preset: string, rules: import("./types.js").Values}} Setup */

/** @param {Setup} setup */
export async function startGame(setup) {
  const game = await persist(() => once("POST", "/games", setup));
  store("last-players", setup.players);
  store(`last-setup:${setup.kind}`, setup);
  await leave({ to: `/games/${game.id}` });
}
