// What a kind's entry form provides, and what it is given. See docs/pages.md.

import { choose } from "../dialogs.js";
import { h, icon } from "../dom.js";
import { load, store } from "../storage.js";
import { gettext, sideNames } from "../words.js";

/** @import {Child} from "../dom.js" */
/** @import {Entry, Game, Values} from "../types.js" */

/**
 * Where the hand stands.
 * @typedef {object} Situation
 * @property {Entry[]} recorded The open hand so far, from its deal. Empty before the deal.
 * @property {number} dealer
 * @property {Values} next The last known `next`.
 * @property {boolean} fresh Whether `next` takes all of `recorded` and every waiting hand into account.
 * @property {number} ahead How many whole hands are waiting that `next` does not know of.
 */

/**
 * @template [D=any]
 * @typedef {object} Tools
 * @property {Game} game As last confirmed.
 * @property {string[]} names By seat.
 * @property {string[]} sides Their names.
 * @property {boolean} editing True while an existing hand is corrected, or a forgotten one inserted.
 * @property {(change: Partial<D>) => void} set Changes the draft, keeps it and redraws.
 * @property {(entries: Entry[]) => void} record Saves entries at once, and starts a new draft.
 * @property {Values} preferences This phone's choices for this kind, such as a way of counting.
 * @property {(change: Values) => void} prefer
 */

/**
 * @template [D=any]
 * @typedef {Situation & Tools<D>} Hand
 */

/**
 * The exports of static/<kind>/form.js. The draft `D` is plain JSON.
 * @template [D=any]
 * @typedef {object} Form
 * @property {(hand: Hand<D>) => D} start An empty draft, to follow `hand.recorded`.
 * @property {(draft: D, hand: Hand<D>) => Child} view
 * @property {(draft: D, hand: Hand<D>) => Entry[] | null} entries What Save would add, or null.
 * @property {(entries: Entry[], hand: Hand<D>) => {kept: Entry[], draft: D}} reopen
 *   Splits the entries that follow `hand.recorded` into those kept as they are, and a draft of the rest.
 * @property {(entries: Entry[], hand: Hand<D>) => boolean} closes Whether a hand, from its deal, is over.
 * @property {(draft: D, hand: Hand<D>) => Entry} [deal] For a deal that states more than its dealer.
 * @property {(entries: Entry[], hand: Hand<D>) => string} [summary] One line for a waiting hand.
 * @property {(entries: Entry[], hand: Hand<D>) => string} [saveLabel] For saving part of a hand.
 * @property {(entries: Entry[], hand: Hand<D>) => number} [nextDealer] If the deal does not pass left.
 * @property {() => {value: string, label: string}[]} [redealReasons]
 * @property {(game: Game) => {name: string, label: string, per: "seat" | "side" | "game"}[]} [carryOver]
 *   The counters that a game taken over from paper has besides its totals.
 */

/**
 * @param {string} kind
 * @returns {Promise<Form>}
 */
export const loadForm = (kind) => import(`../../../${kind}/form.js`);

/**
 * @param {Game} game
 * @param {Situation} situation
 * @param {Pick<Tools, "editing" | "set" | "record"> & {redraw: () => void}} owner
 * @returns {Hand}
 */
export function handOf(game, situation, { redraw, ...owner }) {
  const key = `preferences:${game.kind}`;
  return {
    ...situation,
    ...owner,
    game,
    names: game.players.map((player) => player.name),
    sides: sideNames(game),
    preferences: load(key, {}),
    prefer(change) {
      store(key, { ...load(key, {}), ...change });
      redraw();
    },
  };
}

/**
 * The entries, after a deal if the hand has none yet.
 * @param {Form} form
 * @param {unknown} draft
 * @param {Hand} hand
 * @param {Entry[]} entries
 */
export function dealt(form, draft, hand, entries) {
  if (hand.recorded.length || entries[0]?.type === "deal") return entries;
  return [form.deal?.(draft, hand) ?? { type: "deal", dealer: hand.dealer }, ...entries];
}

/**
 * Says who deals. With `onPick`, a tap changes it.
 * @param {Hand} hand
 * @param {((dealer: number) => unknown) | null} onPick
 */
export function dealerButton(hand, onPick) {
  const label = h(
    "span",
    { class: "name" },
    gettext("{name} deals", { name: hand.names[hand.dealer] }),
  );
  if (!onPick) return h("p", { class: "dealer muted", "data-dealer": hand.dealer }, label);
  async function pick() {
    const seat = await choose(
      gettext("Who deals?"),
      hand.names.map((name, value) => ({ value, label: name })),
    );
    if (seat !== null) onPick?.(seat);
  }
  return h(
    "button",
    { class: "dealer quiet", "data-dealer": hand.dealer, onclick: pick },
    label,
    icon("down"),
  );
}
