// A half-typed hand, and what it comes to together with what is already recorded.

import { SUITS } from "../web/js/cards.js";

/** @import {Entry} from "../web/js/types.js" */
/** @import {Trick} from "./trick.js" */
/** @typedef {import("../web/js/hand/form.js").Hand<Draft>} Hand */
/** @typedef {{line: "bids" | "took", seat: number}} Cell */

/**
 * @typedef {object} Draft
 * @property {{size?: number, trump?: string | null}} deal What differs from the schedule. A reopened deal is here whole.
 * @property {(number | null)[]} bids By seat.
 * @property {number[]} order The seats of reopened bids, if they were made out of turn.
 * @property {Trick[]} tricks
 * @property {number} at Which of `tricks` the card pad fills.
 * @property {(number | null)[]} took By seat, as typed.
 * @property {Cell | null} cell The one that was tapped. Otherwise the first empty one is due.
 * @property {boolean | null} byCard Null leaves it to this phone's preference.
 * @property {boolean} reopened Whether `tricks` were recorded before, and are here to be mended.
 */

/** @param {(number | null)[]} numbers */
export const sum = (numbers) =>
  numbers.reduce((/** @type {number} */ total, each) => total + (each ?? 0), 0);

/** @type {(entries: Entry[], type: string) => Entry[]} */
export const ofType = (entries, type) => entries.filter((entry) => entry.type === type);

/**
 * Each seat's bid among `entries`, or null.
 * @type {(entries: Entry[], hand: Hand) => (number | null)[]}
 */
export const bidsIn = (entries, hand) =>
  hand.names.map(
    (_, seat) => ofType(entries, "bid").find((bid) => bid.seat === seat)?.tricks ?? null,
  );

/** @type {(draft: Draft, hand: Hand) => (number | null)[]} */
export const bidsOf = (draft, hand) =>
  bidsIn(hand.recorded, hand).map((bid, seat) => bid ?? draft.bids[seat]);

/** @type {(hand: Hand, dealer?: number) => number[]} */
export const bidders = (hand, dealer = hand.dealer) =>
  hand.next.by_dealer?.[dealer].bidders ?? [...hand.names.keys()];

/**
 * Cards each, or 0 once hands entered offline have used up the schedule.
 * @type {(draft: Draft, hand: Hand) => number}
 */
export function sizeOf(draft, { recorded, next, ahead, editing }) {
  const due = ahead ? next.sizes_to_come?.[ahead - 1] : next.size;
  return recorded[0]?.size ?? draft.deal.size ?? due ?? (editing ? 1 : 0);
}

/** @type {(draft: Draft, hand: Hand) => string | null} */
export const trumpOf = (draft, hand) => (hand.recorded[0] ?? draft.deal).trump ?? null;

/** @type {(draft: Draft, hand: Hand) => boolean} */
export const byCard = (draft, hand) =>
  Boolean(hand.next.card_pad && (draft.byCard ?? hand.preferences.byCard));

/**
 * The tricks taken, with whatever follows from those typed filled in.
 * @type {(draft: Draft, hand: Hand) => (number | null)[]}
 */
export function tookOf(draft, hand) {
  const rest = sizeOf(draft, hand) - sum(draft.took);
  const blanks = draft.took.filter((tricks) => tricks === null).length;
  return rest === 0 || (rest > 0 && blanks === 1)
    ? draft.took.map((tricks) => tricks ?? rest)
    : draft.took;
}

/** @type {(hand: Hand) => string[]} */
export function packOf(hand) {
  /** @type {{ranks: string[], jokers: string[]}} */
  const { ranks, jokers } = hand.next.card_pad;
  const suited = SUITS.flatMap((suit) => ranks.map((rank) => rank + suit));
  return [...suited, ...jokers.filter((joker) => !suited.includes(joker))];
}
