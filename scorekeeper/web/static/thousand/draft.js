// A half-typed hand of Thousand, and what can be read from the entries recorded before it.

import { pageData } from "../web/js/dom.js";

/** @import {Entry} from "../web/js/types.js" */

/**
 * @typedef {object} Draft
 * @property {number | null} seat The declarer; on the card pad, whoever calls or leads out of turn.
 * @property {string} points
 * @property {boolean} dark
 * @property {boolean} typing Whether the keypad is open for an unusual bid or contract.
 * @property {boolean} named Whether the contract is settled.
 * @property {boolean} implied Whether it is only the winning bid, with no entry of its own.
 * @property {string | null} outcome
 * @property {Record<string, string>} counts Card points by seat, and the talon's.
 * @property {string | null} active The count that the keypad types into.
 * @property {Record<string, number>} marriages Each suit's holder.
 * @property {Record<string, boolean>} bolts For a seat with no points, whether it won no trick.
 * @property {boolean} exact
 * @property {boolean} pad
 * @property {string | null} step What the card pad records, if not what is due.
 * @property {string[]} cards
 */

/** @typedef {import("../web/js/hand/form.js").Hand<Draft>} Hand */
/** @typedef {{seat: number, points: number, dark?: boolean}} Call */

/** @type {{points: number, tricks: number, talon: number, lowest_bid: number}} */
export const PACK = pageData("thousand-pack");

/**
 * @param {Hand} hand
 * @returns {Draft}
 */
export function start(hand) {
  return {
    seat: null,
    points: "",
    dark: false,
    typing: false,
    named: false,
    implied: false,
    outcome: null,
    counts: {},
    active: null,
    marriages: {},
    bolts: {},
    exact: Boolean(hand.preferences.exact),
    pad: Boolean(hand.preferences.pad),
    step: null,
    cards: [],
  };
}

/**
 * @param {Entry[]} entries
 * @param {...string} types
 */
export const only = (entries, ...types) => entries.filter((entry) => types.includes(entry.type));

/**
 * @param {Entry[]} entries
 * @returns {Call | undefined}
 */
export function highestBid(entries) {
  const bids = only(entries, "bid").map(({ seat, points, dark }) => ({ seat, points, dark }));
  return bids.sort((one, other) => other.points - one.points)[0];
}

/**
 * The contract, once it is beyond changing.
 * @param {Entry[]} entries
 * @returns {Call | undefined}
 */
export function recordedContract(entries) {
  const [named] = only(entries, "contract");
  if (named) return { seat: named.seat, points: named.points, dark: named.dark };
  return only(entries, "meld", "trick").length ? highestBid(entries) : undefined;
}

/**
 * @param {Draft} draft
 * @param {Hand} hand
 * @returns {Call | undefined}
 */
export function contractOf({ named, seat, points, dark }, hand) {
  const typed =
    named && seat !== null && playing(hand).includes(seat)
      ? { seat, points: Number(points), dark }
      : undefined;
  return recordedContract(hand.recorded) ?? typed;
}

/** @param {Hand} hand */
export function playing({ names, next, dealer }) {
  return [...names.keys()].filter((seat) => seat !== next.by_dealer?.[dealer].resting);
}

/**
 * The playing seats, clockwise from `first`.
 * @param {Hand} hand
 * @param {number} first
 */
export function roundFrom(hand, first) {
  const seats = playing(hand);
  return [...seats.filter((seat) => seat >= first), ...seats.filter((seat) => seat < first)];
}

/**
 * What the server says of the open hand, if it has seen all of it.
 * @param {Hand} hand
 * @returns {import("../web/js/types.js").Values | null}
 */
export const known = ({ fresh, next }) => (fresh && next.hand) || null;
