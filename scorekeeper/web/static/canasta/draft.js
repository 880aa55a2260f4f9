// What has been tapped of a Canasta hand and not yet saved.

/** @import {Entry, Values} from "../web/js/types.js" */
/** @typedef {import("../web/js/hand/form.js").Hand<Draft>} Hand */

/**
 * Card points: a typed number, plus the value of each card tapped after it.
 * @typedef {{text: string, added: number[]}} Sum
 */

/**
 * One side's count. Null stands for whatever the hand's entries say.
 * @typedef {object} Count
 * @property {number | null} natural
 * @property {number | null} mixed
 * @property {number | null} sequences
 * @property {number | null} red_threes
 * @property {string | null} wild
 * @property {Sum} melded
 * @property {Sum} held
 * @property {string[][] | null} melds From a result that named its cards, until `melded` is retyped.
 * @property {string[] | null} hand_cards The same, for `held`.
 * @property {boolean} unstated From a result that says nothing of the side's melds.
 */

/** @typedef {{cards: string[], rank?: string | null, suit?: string | null}} Laid */

/**
 * @typedef {object} Draft
 * @property {"ending" | "count" | "turns"} screen
 * @property {number | null} out
 * @property {boolean} concealed
 * @property {Count[]} counts
 * @property {number} side Whose count is showing.
 * @property {"melded" | "held"} field
 * @property {number | null} seat Who moves, if not the seat that is due.
 * @property {"take_pile" | "meld" | "discard" | "red_three" | "ask_out" | null} move
 * @property {string | null} shown The rank, or the suit of a sequence, whose cards the pad shows.
 * @property {string[]} cards The upcards, or those that take the pile.
 * @property {Laid[]} melds
 */

/**
 * @param {number | null} [points]
 * @returns {Sum}
 */
export const sumOf = (points) => ({ text: String(points ?? ""), added: [] });

/**
 * @param {Values} [side] One of a result's `sides`.
 * @returns {Count}
 */
export function countOf(side = {}) {
  const counted = typeof side.melded_points === "number";
  const canastas = (/** @type {string} */ type) => (counted ? (side[type] ?? 0) : null);
  return {
    natural: canastas("natural"),
    mixed: canastas("mixed"),
    sequences: canastas("sequences"),
    wild: side.wild ?? null,
    red_threes: side.red_threes ?? null,
    melded: sumOf(side.melded_points),
    held: sumOf(side.hand_points),
    melds: side.melds ?? null,
    hand_cards: side.hand_cards ?? null,
    unstated: !counted && !side.melds && Object.keys(side).length > 0,
  };
}

/**
 * @param {Hand} hand
 * @returns {Draft}
 */
export function start(hand) {
  const byTurns =
    hand.recorded.length > 1 ||
    hand.recorded[0]?.upcards ||
    (hand.preferences.turns && !hand.editing);
  return {
    screen: byTurns ? "turns" : "ending",
    out: null,
    concealed: false,
    counts: hand.sides.map(() => countOf()),
    side: 0,
    field: "melded",
    seat: null,
    move: null,
    shown: null,
    cards: [],
    melds: [],
  };
}

/**
 * @param {Hand} hand
 * @param {number} seat
 */
export const sideOf = (hand, seat) => hand.game.sides.findIndex((seats) => seats.includes(seat));

/**
 * The server's last reading of the open hand, if it has seen this one.
 * @param {Hand} hand
 * @returns {Values | null}
 */
export const openHand = (hand) => (hand.recorded.length && !hand.ahead ? hand.next.hand : null);

/** @param {Entry[]} entries */
export const closes = (entries) => entries.at(-1)?.type === "result";
