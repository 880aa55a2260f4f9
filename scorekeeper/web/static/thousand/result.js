// Turns the counts of a draft into a `result` entry, and back.

import { numberIn } from "../web/js/keypad.js";
import { PACK, contractOf, known, only, playing, roundFrom } from "./draft.js";

/** @import {Entry} from "../web/js/types.js" */
/** @import {Draft, Hand} from "./draft.js" */

export const TALON = "talon";

/**
 * The seats whose points are typed: the defenders, and with an exact count the declarer last.
 * @param {Draft} draft
 * @param {Hand} hand
 */
export function counted(draft, hand) {
  const [declarer, ...defenders] = roundFrom(hand, contractOf(draft, hand)?.seat ?? 0);
  return draft.exact ? [...defenders, declarer] : defenders;
}

/** @param {Hand} hand */
export function asksTalon(hand) {
  const isScored =
    playing(hand).length < hand.names.length && hand.game.rules.resting_dealer !== "none";
  const isShown = hand.recorded[0]?.talon || only(hand.recorded, "talon").length > 0;
  return isScored && !isShown;
}

/**
 * Per seat, with null for whoever has the rest.
 * @param {Draft} draft
 * @param {Hand} hand
 */
export function cardPoints(draft, hand) {
  const typed = counted(draft, hand);
  return hand.names.map((_, seat) => {
    if (typed.includes(seat)) return numberIn(draft.counts[seat]);
    return playing(hand).includes(seat) ? null : 0;
  });
}

/**
 * What is left for the one seat with no count.
 * @param {(number | null)[]} points
 */
export function restOf(points) {
  const given = points.filter((each) => each !== null);
  return given.length === points.length - 1
    ? given.reduce((rest, each) => rest - each, PACK.points)
    : null;
}

/**
 * The seats that may have won no trick.
 * @param {Draft} draft
 * @param {Hand} hand
 */
export function pointless(draft, hand) {
  const points = cardPoints(draft, hand);
  const rest = draft.exact || draft.outcome === "failed" ? restOf(points) : null;
  const hasNone = (/** @type {number} */ seat) =>
    points[seat] === 0 || (points[seat] === null && rest !== null && rest <= 0);
  return playing(hand).filter((seat) => hasNone(seat) && !known(hand)?.tricks[seat]);
}

/**
 * @param {Draft} draft
 * @param {Hand} hand
 * @returns {Entry | null} Null until every question has its answer.
 */
export function resultOf(draft, hand) {
  const points = cardPoints(draft, hand);
  const doubtful = pointless(draft, hand);
  const talon = asksTalon(hand) ? numberIn(draft.counts[TALON]) : null;
  if (points.filter((each) => each === null).length > 1 || !(draft.exact || draft.outcome))
    return null;
  if (doubtful.some((seat) => !(seat in draft.bolts))) return null;
  return {
    type: "result",
    card_points: points,
    marriages: Object.entries(draft.marriages).map(([suit, seat]) => ({ seat, suit })),
    no_tricks: doubtful.length ? doubtful.filter((seat) => draft.bolts[seat]) : null,
    made: draft.exact ? null : draft.outcome === "made",
    talon_points: talon,
  };
}

/**
 * @param {Entry} result
 * @param {Draft} blank
 * @param {Hand} hand
 * @returns {Draft | null} Null if the form cannot say all that the result does.
 */
export function draftOf(result, blank, hand) {
  /** @type {(number | null)[]} */
  const points = result.card_points;
  /** @type {{seat: number, suit: string}[]} */
  const marriages = result.marriages ?? [];
  const exact = typeof result.made !== "boolean";
  /** @type {Draft} */
  const draft = {
    ...blank,
    exact,
    outcome: exact ? null : result.made ? "made" : "failed",
    counts: {
      ...Object.fromEntries(points.map((each, seat) => [seat, String(each ?? "")])),
      [TALON]: String(result.talon_points ?? ""),
    },
    marriages: Object.fromEntries(marriages.map(({ suit, seat }) => [suit, seat])),
  };
  const doubtful = pointless(draft, hand);
  if (result.no_tricks || !only(hand.recorded, "trick").length) {
    const isBolt = (/** @type {number} */ seat) =>
      result.no_tricks?.includes(seat) ?? (exact || points[seat] === 0);
    draft.bolts = Object.fromEntries(doubtful.map((seat) => [seat, isBolt(seat)]));
  }
  const keepsBolts = (result.no_tricks ?? []).every((/** @type {number} */ seat) =>
    doubtful.includes(seat),
  );
  return keepsBolts && String(cardPoints(draft, hand)) === String(points) ? draft : null;
}
