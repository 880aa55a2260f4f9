// The types of the form kit, and the loading of a form. rules/form.py is where a form is made.

import { pageData } from "../dom.js";
import { load, store } from "../storage.js";
import { sideNames } from "../words.js";

/** @import {Child} from "../dom.js" */
/** @import {Entry, Game, Values} from "../types.js" */
/** @import {Slip} from "./slip.js" */

/** @typedef {{entry: Values, path: (string | number)[]}} At A place in an entry, or a note. */

/**
 * A hand as it is half typed. It is plain JSON, so that the phone can keep it.
 * @typedef {object} Draft
 * @property {Entry[]} entries Partial. Members that begin with "_" are never saved.
 * @property {Values} notes The screen, the focus, and answers that belong to no entry.
 * @property {Entry[]} [opened] What a correction began from.
 * @property {Entry[]} [untouched] Those entries as the draft first held them.
 * @property {boolean} [outOfTurn] Whether those stood in another order than the form's.
 */

/**
 * Where the hand stands.
 * @typedef {object} Situation
 * @property {Entry[]} recorded The open hand so far, from its deal. Empty before the deal.
 * @property {number} dealer
 * @property {Values} next The last known `next`.
 * @property {boolean} fresh Whether `next` takes all of `recorded` and `waiting` into account.
 * @property {Entry[][]} waiting The whole hands before this one that `next` does not know of.
 */

/**
 * Whoever holds the draft: the scorer at the table, or the editor of a correction.
 * @typedef {object} Owner
 * @property {boolean} [editing]
 * @property {boolean} [followed] Whether more entries come after those of the draft.
 * @property {(draft: Draft) => void} set
 * @property {(entries: Entry[]) => void} record Saves entries at once, and starts a new draft.
 */

/**
 * @typedef {Situation & Owner & {game: Game, names: string[], shortNames: string[], sides: string[], preferences: Values, prefer: (change: Values) => void}} Hand
 */

/**
 * An item of rules/form.py with its facts looked up, and what `Slip.bind` and widgets add.
 * @typedef {Values & {is: string, items?: Item[], view?: () => Child}} Item
 */

/** @typedef {(item: Item, slip: Slip) => Child} View */

/**
 * @typedef {object} Form
 * @property {Values} rules The house rules for which it was made.
 * @property {Values[]} screens
 * @property {Values[]} rows The screens of entries that stand alone, named for their types.
 * @property {Record<string, string[]>} required The members that each type of entry must have.
 * @property {string[]} closing
 * @property {unknown} played_out
 * @property {string[]} alternatives
 * @property {unknown} deal_passes
 * @property {Values} deal
 * @property {Values} ways
 * @property {string[]} scripts
 * @property {Record<string, Record<string, (widget: Item, slip: Slip) => Item[]>>} widgets
 */

/**
 * Gives a form the scripts of its widgets.
 * @param {Form} [form]
 */
export async function loadForm(form = pageData("form")) {
  const scripts = form.scripts.map(async (name) => [name, await import(`./widgets/${name}.js`)]);
  return { ...form, widgets: Object.fromEntries(await Promise.all(scripts)) };
}

/** @returns {Draft} */
export const blank = () => ({ entries: [], notes: {} });

/**
 * @param {Game} game
 * @param {Situation} situation
 * @param {Owner} owner
 * @returns {Hand}
 */
export function handOf(game, situation, owner) {
  const key = `preferences:${game.kind}`;
  return {
    ...situation,
    ...owner,
    game,
    names: game.players.map((player) => player.name),
    shortNames: game.players.map(({ name }, seat) => game.sheet?.short_names[seat] ?? name),
    sides: sideNames(game),
    preferences: load(key, {}),
    prefer: (change) => store(key, { ...load(key, {}), ...change }),
  };
}
