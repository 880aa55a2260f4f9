// From the sides' counts to the entry that closes a hand.

import { numberIn } from "../web/js/keypad.js";
import { openHand, sideOf } from "./draft.js";

/** @import {Entry, Values} from "../web/js/types.js" */
/** @import {Draft, Hand, Sum} from "./draft.js" */

export const CANASTAS = /** @type {const} */ (["natural", "mixed", "sequences"]);

/** @param {Sum} sum */
export const pointsIn = ({ text, added }) =>
  added.length
    ? added.reduce((total, points) => total + points, numberIn(text) ?? 0)
    : numberIn(text);

/**
 * What the hand's entries have put on a side's table.
 * @param {Hand} hand
 * @param {number} side
 * @returns {Values}
 */
export const onTable = (hand, side) => openHand(hand)?.sides[side] ?? {};

/**
 * Whether a side's melds may go uncounted, because they were recorded as they were laid.
 * @param {Hand} hand
 */
export const meldsRecorded = (hand) =>
  Boolean(hand.recorded[0]?.upcards) || hand.recorded.some(({ type }) => type === "meld");

/**
 * Whether the side is one player, who went out and so has nothing to count in hand.
 * @param {Draft} draft
 * @param {Hand} hand
 * @param {number} side
 */
export const emptyHanded = ({ out }, hand, side) =>
  out !== null && sideOf(hand, out) === side && hand.game.sides[side].length === 1;

/**
 * @param {Draft} draft
 * @param {Hand} hand
 * @param {number} side
 * @returns {Values | null} Null until the side is counted.
 */
export function sideResult(draft, hand, side) {
  const count = draft.counts[side];
  const held = pointsIn(count.held) ?? (emptyHanded(draft, hand, side) ? 0 : null);
  const melded = meldedBy(draft, hand, side);
  if (!melded || (held === null && !count.hand_cards)) return null;
  return {
    ...melded,
    ...(count.hand_cards ? { hand_cards: count.hand_cards } : { hand_points: held }),
    red_threes: count.red_threes,
  };
}

/**
 * @param {Draft} draft
 * @param {Hand} hand
 * @param {number} side
 * @returns {Values | null}
 */
function meldedBy(draft, hand, side) {
  const count = draft.counts[side];
  if (count.melds) return { melds: count.melds };
  const typed = pointsIn(count.melded);
  const untouched = typed === null && !count.wild && CANASTAS.every((type) => count[type] === null);
  if (untouched && (count.unstated || meldsRecorded(hand))) return {};
  const table = onTable(hand, side);
  const points = typed ?? (table.melded_points || null);
  if (points === null) return null;
  return {
    melded_points: points,
    ...Object.fromEntries(CANASTAS.map((type) => [type, count[type] ?? table[type] ?? 0])),
    wild: count.wild ?? table.wild ?? null,
  };
}

/**
 * @param {Draft} draft
 * @param {Hand} hand
 * @returns {Entry | null}
 */
export function resultOf(draft, hand) {
  const sides = draft.counts.map((_, side) => sideResult(draft, hand, side));
  if (sides.includes(null)) return null;
  return {
    type: "result",
    sides,
    out: draft.out,
    concealed: draft.concealed && draft.out !== null,
  };
}
