// Asks for an entry that is no part of a hand's own screens: a fine, a ruling, totals, a redeal.

import { ask, dialogFoot } from "../dialogs.js";
import { h } from "../dom.js";
import { gettext } from "../words.js";
import { dealing } from "./hands.js";
import { matches } from "./facts.js";
import { blank, handOf } from "./kit.js";
import { Slip, within } from "./slip.js";
import { screenView } from "./view.js";

/** @import {Entry, Game, Values} from "../types.js" */
/** @import {At, Draft, Form, Hand, Item} from "./kit.js" */

/**
 * Turns a slip's draft to the tab and the number at fault. Unless that is one number, none is chosen.
 * @type {(slip: Slip, entry: Entry, member: At["path"]) => void}
 */
export function pointAt({ items, draft: { notes } }, entry, member) {
  const named = (/** @type {Item} */ { at }) =>
    at?.entry.type && matches(entry, at.entry) && member.every((key, n) => key === at.path[n]);
  const holds = (/** @type {Item} */ group) => member[0] && within([group]).some(named);
  const numbers = items.filter((item) => item.is === "number" && named(item));
  const tab = items.find((item) => item.is === "tabs")?.items?.findIndex(holds) ?? -1;
  // A number that nobody typed is wrong only because another is.
  notes.focus = numbers.length === 1 && !numbers[0].rest ? numbers[0].key : "";
  if (tab >= 0) notes.tab = tab;
  if (!numbers.length && items.some((item) => item.look === "away" && holds(item)))
    notes.more = tab;
}

/**
 * @param {Form} form
 * @param {Game} game
 * @param {Entry} entry Only its type, or one to change.
 * @param {{note?: boolean, reason?: string, member?: At["path"]}} [options] Whether to ask for a
 *   note too; and what is wrong with the entry, and where.
 * @returns {Promise<Entry | null>}
 */
export function askRow(form, game, entry, { note: withNote, reason, member } = {}) {
  const { type } = entry;
  const screens = form.rows
    .filter(({ name }) => name === type)
    .map((row) => ({ ...row, due: true, title: null }));
  const own = { ...form, screens, closing: [type] };
  /** @type {Draft} */
  let draft = Object.keys(entry).length > 1 ? { entries: [entry], notes: {} } : blank();
  let note = entry.note ?? "";
  const title = rowName(form, type);
  const action = type === "redeal" ? title : gettext("Save");
  /** @type {(done: (entry: Entry) => void, redraw: () => void) => import("../dom.js").Child} */
  const view = (done, redraw) => {
    const situation = {
      recorded: [{ type: "deal" }],
      dealer: 0,
      next: game.next,
      fresh: false,
      waiting: [],
    };
    const set = (/** @type {Draft} */ changed) => ((draft = changed), redraw());
    const slip = new Slip(own, handOf(game, situation, { editing: true, set, record() {} }), draft);
    if (member) pointAt(slip, entry, member);
    member = undefined;
    const made = slip.entries?.[0] ?? (form.required[type].length ? null : { type });
    const oninput = (/** @type {Event} */ { target }) => {
      if (target instanceof HTMLInputElement) note = target.value;
    };
    const onclick = () => made && done(note || entry.note ? { ...made, note } : made);
    const input = h("input", { maxlength: 2000, value: entry.note, oninput });
    return [
      screenView(slip),
      withNote && h("label", {}, gettext("Note (optional)"), input),
      dialogFoot(h("button", { class: "primary large", disabled: !made, onclick }, action)),
    ];
  };
  return ask(title, view, reason);
}

/**
 * Asks for the hands as dealt, and gives the members of the deal that hold them.
 * @param {Form} form
 * @param {Hand} hand
 * @param {Entry[]} entries The hand so far, saved or only typed. It may have no deal yet.
 * @returns {Promise<Values | null>}
 */
export function askDealt(form, hand, entries) {
  const deal = { type: "deal", ...entries.find(({ type }) => type === "deal") };
  /** @type {Draft} */
  let draft = { entries: [deal], notes: {} };
  return ask(rowName(form, "dealt"), (done, redraw) => {
    const { slip, cards } = dealing(form, hand, draft, (changed) => ((draft = changed), redraw()));
    const onclick = () => cards && done(cards);
    return [
      screenView(slip),
      dialogFoot(
        h("button", { class: "primary large", disabled: !cards, onclick }, gettext("Done")),
      ),
    ];
  });
}

/**
 * The game for a form about an earlier row, as a substitute may have come in since.
 * @type {(game: Game, named: {names: string[], short_names: string[]}) => Game}
 */
export const playedBy = (game, { names, short_names }) => ({
  ...game,
  players: game.players.map((player) => ({ ...player, name: names[player.seat] })),
  sheet: /** @type {Game["sheet"]} */ ({ short_names }),
});

/** @type {(form: Form, type: string) => string} */
export const rowName = (form, type) => form.rows.find(({ name }) => name === type)?.title.args[0];
