// Starts a game, once however often the request is repeated, and goes to it. If the server cannot
// be reached, the game begins on this phone, and its start waits in the outbox.

import { api, persist, problemOf, unreachable, uuid } from "./api.js";
import { leave } from "./forms.js";
import { blankTable } from "./offline.js";
import { belongTo, ownPlayer } from "./people.js";
import { load, store, waitedSince, waitingGames } from "./storage.js";

/** @typedef {{kind: string, players: string[], preset: string, rules: import("./types.js").Values}} Setup */

/**
 * @typedef {object} Start
 * @property {string} id
 * @property {string} key Its Idempotency-Key.
 * @property {number} at
 * @property {Setup} setup
 * @property {number | null} seat Whose phone this is, if a player's.
 * @property {string} [follows] The game of which it is the rematch.
 * @property {boolean} [saved] To a file.
 * @property {import("./api.js").ProblemBody} [problem]
 */

// With Wi-Fi up and the server out of reach, a request only ends much later.
const PATIENCE_MS = 3000;

/** Each start that has not yet succeeded. @type {Map<string, Start>} */
const attempts = new Map();

/**
 * @param {Setup} setup
 * @param {number | null} seat Whose phone this is, if a player's.
 */
export async function startGame(setup, seat) {
  const id = await begin({ setup, seat });
  remember(setup, seat);
  await leave({ to: `/games/${id}` });
}

/**
 * Goes to the same table's next game, which is started unless another phone has done so.
 * @param {import("./types.js").Game} game
 */
export async function startRematch(game) {
  const { id: follows, kind, players, preset, rules } = game;
  const setup = { kind, players: players.map(({ name }) => name), preset, rules };
  const begun = waitingGames().find((id) => startOf(id)?.follows === follows);
  const id = begun ?? (await begin({ setup, seat: ownPlayer(game)?.seat ?? null, follows }));
  await leave({ to: `/games/${id}${location.hash}` });
}

/** @type {(id: string) => Start | null} */
const startOf = (id) => load(`start:${id}`, null);

/**
 * @param {Pick<Start, "setup" | "seat" | "follows">} wanted
 * @returns {Promise<string>} The game's id.
 */
async function begin(wanted) {
  const attempt = JSON.stringify(wanted);
  const start = attempts.get(attempt) ?? { ...wanted, id: uuid(), key: uuid(), at: Date.now() };
  attempts.set(attempt, start);
  if (!(await blankTable(start.setup.kind))) return persist(() => ask(start));
  const late = new Promise((_, reject) => setTimeout(() => reject(unreachable()), PATIENCE_MS));
  try {
    return await Promise.race([ask(start), late]);
  } catch (error) {
    if (!problemOf(error).passing) throw error;
  }
  const { beginHere } = await import("./engine/beginning.js");
  await beginHere(start);
  return start.id;
}

/**
 * @param {Start} start
 * @returns {Promise<string>} The id that the game has on the server.
 */
async function ask({ id, key, at, setup, seat, follows, saved }) {
  // Its file may have been imported by a device that has not let this one in.
  const begun = { id, waited: waitedSince(at), refuse_duplicate: saved };
  if (follows) {
    // The server must have the end of that game first.
    const earlier = load(`moved:${follows}`, follows);
    if (waitingGames().some((each) => [follows, earlier].includes(each))) throw unreachable();
    return (await api("POST", `/games/${earlier}/rematch`, begun)).id;
  }
  const game = await api("POST", "/games", { ...setup, ...begun }, { "Idempotency-Key": key });
  // The game has begun either way, and its menu asks again.
  if (seat !== null) await belongTo(game.id, game.players[seat]).catch(problemOf);
  return game.id;
}

/**
 * Tells the server of a game that began here. Its hands have been played, so if it cannot be a
 * rematch any more, it becomes a game of its own.
 * @param {Start} start
 */
export async function deliver(start) {
  const unlessPassing = (/** @type {unknown} */ error) => {
    if (problemOf(error).passing) throw error;
  };
  const isImported = start.saved && (await api("GET", `/games/${start.id}`).catch(unlessPassing));
  if (isImported) return start.id;
  const rematch = start.follows && (await ask(start).catch(unlessPassing));
  return rematch || ask({ ...start, follows: undefined });
}

/**
 * What New game offers next.
 * @param {Setup} setup
 * @param {number | null} seat
 */
export function remember(setup, seat) {
  store("last-players", setup.players);
  store("last-seat", seat);
  store(`last-setup:${setup.kind}`, setup);
}
