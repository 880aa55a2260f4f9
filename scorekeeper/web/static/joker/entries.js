// Turns a draft into entries, and entries back into a draft.

import { bidders, bidsIn, bidsOf, byCard, ofType, sizeOf, sum, tookOf, trumpOf } from "./draft.js";
import { begun, reopenTrick, trickEntry } from "./trick.js";

/** @import {Entry} from "../web/js/types.js" */
/** @import {Draft, Hand} from "./draft.js" */

const ORDINARY_HAND = /^(deal )?(bid )*(trick )*(result )?$/;

/** @type {(hand: Hand) => Draft} */
export function start(hand) {
  const blanks = hand.names.map(() => null);
  return {
    deal: {},
    bids: blanks,
    order: [],
    tricks: [],
    at: 0,
    took: blanks,
    cell: null,
    byCard: null,
    reopened: false,
  };
}

/** @type {(draft: Draft, hand: Hand) => Entry} */
export const deal = (draft, hand) => ({
  ...draft.deal,
  type: "deal",
  dealer: hand.dealer,
  size: sizeOf(draft, hand),
});

/** @type {(draft: Draft, hand: Hand) => Entry[] | null} */
export function entries(draft, hand) {
  const bids = [...new Set([...draft.order, ...bidders(hand)])]
    .filter((seat) => draft.bids[seat] !== null)
    .map((seat) => ({ type: "bid", seat, tricks: draft.bids[seat] }));
  const play = [
    ...draft.tricks.filter(begun).map((trick) => trickEntry(trick, hand)),
    ...result(draft, hand),
  ];
  if (!play.every((entry) => entry !== null)) return null;
  if (play.length) return bidsOf(draft, hand).includes(null) ? null : [...bids, ...play];
  // A deal saved without its trump could take no cards.
  if (!hand.recorded.length && byCard(draft, hand) && !trumpOf(draft, hand)) return null;
  return bids.length || (!hand.recorded.length && Object.values(draft.deal).some(Boolean))
    ? bids
    : null;
}

/**
 * Nothing if it is not begun, and a null if it does not add up.
 * @type {(draft: Draft, hand: Hand) => (Entry | null)[]}
 */
function result(draft, hand) {
  const blanks = draft.took.filter((tricks) => tricks === null).length;
  if (blanks === draft.took.length) return [];
  const took = tookOf(draft, hand);
  if (took.includes(null) || sum(took) !== sizeOf(draft, hand)) return [null];
  // A result may leave one seat to the rules, so the log shows which number nobody typed.
  return [{ type: "result", tricks: blanks === 1 ? draft.took : took }];
}

/** @type {(whole: Entry[]) => boolean} */
export const closes = (whole) =>
  ofType(whole, "result").length > 0 || ofType(whole, "trick").length === whole[0]?.size;

/** @type {(given: Entry[], hand: Hand) => {kept: Entry[], draft: Draft}} */
export function reopen(given, hand) {
  const seats = ofType(given, "bid").map((bid) => bid.seat);
  const ordinary =
    ORDINARY_HAND.test(given.map(({ type }) => `${type} `).join("")) &&
    new Set(seats).size === seats.length;
  if (!ordinary || !hand.next.card_pad) return { kept: given, draft: start(hand) };
  const [dealt] = ofType(given, "deal");
  const inTurn = bidders(hand, dealt?.dealer).filter((seat) => seats.includes(seat));
  const tricks = ofType(given, "trick").map((entry) => reopenTrick(entry, hand));
  const [closing] = ofType(given, "result");
  const draft = {
    ...start(hand),
    deal: /** @type {Draft["deal"]} */ (dealt ?? {}),
    bids: bidsIn(given, hand),
    order: String(seats) === String(inTurn) ? [] : seats,
    tricks,
    at: Math.max(tricks.length - 1, 0),
    took: closing?.tricks ?? start(hand).took,
    byCard: closing ? false : tricks.length > 0 || null,
    reopened: tricks.length > 0,
  };
  return { kept: [], draft };
}
