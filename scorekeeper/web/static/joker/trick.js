// One trick as it is tapped in, and as it is recorded.

/** @import {Entry} from "../web/js/types.js" */
/** @import {Hand} from "./draft.js" */
/** @typedef {{as: string, suit?: string | null, demand?: string | null}} Call */

/**
 * @typedef {object} Trick
 * @property {(string | null)[]} cards In order of play.
 * @property {(Call | null)[]} calls Beside their cards.
 * @property {number | null} leader Only if it is stated: the rules know whose lead it was.
 * @property {number | null} winner Only if the cards are not recorded.
 */

/** @type {(hand: Hand) => Trick} */
export const blankTrick = ({ names }) => ({
  cards: names.map(() => null),
  calls: names.map(() => null),
  leader: null,
  winner: null,
});

/** @type {(trick: Trick) => boolean} */
export const begun = (trick) => trick.winner !== null || trick.cards.some(Boolean);

/**
 * The places of the jokers that are called.
 * @type {(cards: (string | null)[], hand: Hand) => number[]}
 */
export function called(cards, hand) {
  const { jokers, most_calls: most } = hand.next.card_pad;
  return [...cards.keys()].filter((place) => jokers.includes(cards[place])).slice(0, most);
}

/** @type {(call: Call | null, place: number, hand: Hand) => boolean} */
export const namesSuit = (call, place, hand) =>
  place === 0 && hand.next.card_pad.roles_naming_suit.includes(call?.as);

/**
 * The place of a joker whose call is still to be asked for.
 * @type {(trick: Trick, hand: Hand) => number | undefined}
 */
export const uncalled = ({ cards, calls }, hand) =>
  called(cards, hand).find(
    (place) => !calls[place] || (namesSuit(calls[place], place, hand) && !calls[place].suit),
  );

/**
 * Null while a card or a call is missing.
 * @type {(trick: Trick, hand: Hand) => Entry | null}
 */
export function trickEntry(trick, hand) {
  const { cards, leader, winner } = trick;
  if (winner !== null) return { type: "trick", winner };
  if (cards.includes(null) || uncalled(trick, hand) !== undefined) return null;
  const calls = called(cards, hand).map((place) => trick.calls[place]);
  return { type: "trick", cards, leader, calls: calls.length ? calls : null };
}

/** @type {(entry: Entry, hand: Hand) => Trick} */
export function reopenTrick({ cards, calls, leader = null, winner = null }, hand) {
  if (!cards) return { ...blankTrick(hand), winner };
  const places = called(cards, hand);
  return {
    cards,
    calls: hand.names.map((_, place) => calls?.[places.indexOf(place)] ?? null),
    leader,
    winner,
  };
}
