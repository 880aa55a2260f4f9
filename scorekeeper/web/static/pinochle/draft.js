// What has been tapped of a Pinochle hand and not yet saved.

/** @import {Entry, Values} from "../web/js/types.js" */
/** @typedef {import("../web/js/hand/form.js").Hand<Draft>} Hand */

/**
 * @typedef {object} Draft
 * @property {"result" | "declare_out" | null} closing The entry being counted.
 * @property {number | null} claimant
 * @property {string[]} card_points As typed, by seat.
 * @property {string[]} meld_points
 * @property {"card_points" | "meld_points"} field
 * @property {number} seat Whose `field` the keypad types into.
 * @property {Entry[] | null} melds Held here only while a hand without tricks is corrected.
 * @property {string | null} turned The same.
 * @property {string | null} led The first card of a trick.
 * @property {number | null} leader If not the seat that is due.
 * @property {boolean} melding Whether the melds are showing between two tricks.
 */

const DOUBLE_TAP_MS = 400;
let lastTap = { key: "", at: 0 };

/**
 * @param {Hand} hand
 * @returns {Draft}
 */
export const start = (hand) => ({
  closing: null,
  claimant: null,
  card_points: ["", ""],
  meld_points: ["", ""],
  field: "card_points",
  seat: 0,
  melds: hand.editing && !hand.recorded[0]?.turned ? [] : null,
  turned: null,
  led: null,
  leader: null,
  melding: false,
});

/** @param {Entry[]} entries */
export const tricksIn = (entries) => entries.filter(({ type }) => type === "trick");

/**
 * Each rank has eight cards, which make four tricks.
 * @param {Hand} hand
 * @returns {number}
 */
export const allTricks = (hand) => hand.next.ranks.length * 4;

/**
 * The server's last reading of the open hand, if it has seen this one.
 * @param {Hand} hand
 * @returns {Values | null}
 */
export const openHand = (hand) => (hand.recorded.length && !hand.ahead ? hand.next.hand : null);

/**
 * @param {Draft} draft
 * @param {Hand} hand
 */
export const meldsOf = (draft, hand) => [
  ...hand.recorded.filter(({ type }) => type === "meld"),
  ...(draft.melds ?? []),
];

/**
 * Melds and tricks are saved by a single tap, so a finger that bounces must not save two.
 * @param {string} key What was tapped.
 */
export function bounced(key) {
  const before = lastTap;
  lastTap = { key, at: performance.now() };
  return key === before.key && lastTap.at - before.at < DOUBLE_TAP_MS;
}
