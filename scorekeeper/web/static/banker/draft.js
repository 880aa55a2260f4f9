// A half-typed hand of the banker's Joker.

import { numberIn } from "../web/js/keypad.js";

/** @import {Entry} from "../web/js/types.js" */
/** @typedef {import("../web/js/hand/form.js").Hand<Draft>} Hand */
/** @typedef {{match?: number | null, cards?: string[] | null}} Result */

/**
 * @typedef {object} Draft
 * @property {string[]} stakes By seat: "0" stays out, and "" is still to be asked.
 * @property {number[]} order The seats of reopened stakes, in their order.
 * @property {number | null} seat Whose stake was tapped.
 * @property {boolean} keypad Whether that stake is typed, not picked.
 * @property {Result} result
 * @property {boolean | null} byCard Null leaves it to this phone's preference.
 */

/** @param {Entry[]} entries */
export const stakesIn = (entries) =>
  new Map(
    entries
      .filter(({ type }) => type === "bid")
      .map(({ seat, points }) => [Number(seat), Number(points)]),
  );

/**
 * Everyone but the banker, from the banker's left.
 * @type {(hand: Hand) => number[]}
 */
export const punters = ({ names, dealer }) =>
  names.slice(1).map((_, step) => (dealer + 1 + step) % names.length);

/**
 * Those whose stakes can still be typed.
 * @type {(hand: Hand) => number[]}
 */
export const unsaved = (hand) => punters(hand).filter((seat) => !stakesIn(hand.recorded).has(seat));

/** @type {(draft: Draft, hand: Hand) => number | undefined} */
export const unasked = (draft, hand) =>
  unsaved(hand).find((seat) => numberIn(draft.stakes[seat]) === null);

/**
 * Each seat's last stake. The sheet does not know the hands that wait on this phone.
 * @type {(hand: Hand) => string[]}
 */
export function lastStakes({ game, names, ahead, preferences }) {
  if (ahead && preferences.game === game.id) return preferences.stakes;
  const hands = game.rows.filter((row) => row.type === "hand" && row.counted);
  return names.map((_, seat) =>
    String(hands.findLast((row) => row.dealer !== seat)?.details.stakes[seat] ?? ""),
  );
}

/** @type {(hand: Hand) => string[]} */
export const callsOf = (hand) => hand.next.calls ?? [];

/**
 * The place of the match, null for none, or undefined while the cards are still being turned.
 * @type {(result: Result, hand: Hand) => number | null | undefined}
 */
export function matchOf({ match, cards }, hand) {
  if (!cards?.length) return match;
  const calls = callsOf(hand);
  const place = cards.findIndex((card, at) => card.startsWith(calls[at])) + 1;
  return place || (cards.length < calls.length ? undefined : null);
}
