// The entry form of the banker's Joker: the stakes, then where the match fell.

import { h } from "../web/js/dom.js";
import { say } from "../web/js/words.js";
import { lastStakes, matchOf, stakesIn, unasked, unsaved } from "./draft.js";
import { seatDue, stakePad, stakes } from "./stakes.js";
import { outcome, turning } from "./turning.js";

/** @import {Child} from "../web/js/dom.js" */
/** @import {Entry} from "../web/js/types.js" */
/** @import {Draft, Hand, Result} from "./draft.js" */

const ORDINARY_HAND = /^(deal )?(bid )*(result )?$/;

/** @type {(entries: Entry[]) => (Entry & Result) | undefined} */
const resultIn = (entries) => entries.find(({ type }) => type === "result");

/** @type {(hand: Hand) => Draft} */
export function start(hand) {
  // Once stakes are saved, whoever has none stayed out.
  const stakes = stakesIn(hand.recorded).size ? hand.names.map(() => "0") : lastStakes(hand);
  return { stakes, order: [], seat: null, keypad: false, result: {}, byCard: null };
}

/** @type {(draft: Draft, hand: Hand) => Child} */
export function view(draft, hand) {
  const seat = seatDue(draft, hand);
  /** @type {Hand} */
  const remembering = {
    ...hand,
    set(change) {
      hand.set(change);
      if (!hand.editing)
        hand.prefer({ game: hand.game.id, stakes: nextStakes({ ...draft, ...change }, hand) });
    },
  };
  const pad = seat === undefined ? turning(draft, remembering) : stakePad(draft, remembering, seat);
  return [stakes(draft, hand), h("div", { class: "hand-form" }, pad)];
}

/**
 * What to offer for the next hand, should this one have to wait for a connection.
 * @type {(draft: Draft, hand: Hand) => string[]}
 */
function nextStakes(draft, hand) {
  const saved = stakesIn(hand.recorded);
  return draft.stakes.map((stake, seat) =>
    seat === hand.dealer ? lastStakes(hand)[seat] : String(saved.get(seat) ?? stake),
  );
}

/** @type {(draft: Draft, hand: Hand) => Entry[] | null} */
export function entries(draft, hand) {
  if (unasked(draft, hand) !== undefined) return null;
  const bids = [...new Set([...draft.order, ...unsaved(hand)])]
    .filter((seat) => seat !== hand.dealer && Number(draft.stakes[seat]))
    .map((seat) => ({ type: "bid", seat, points: Number(draft.stakes[seat]) }));
  if (matchOf(draft.result, hand) !== undefined)
    return [...bids, { ...draft.result, type: "result" }];
  return bids.length && !draft.result.cards?.length ? bids : null;
}

/** @type {(given: Entry[], hand: Hand) => {kept: Entry[], draft: Draft}} */
export function reopen(given, hand) {
  if (!ORDINARY_HAND.test(given.map(({ type }) => `${type} `).join("")))
    return { kept: given, draft: start(hand) };
  const [staked, result] = [stakesIn(given), resultIn(given)];
  const draft = {
    ...start(hand),
    stakes: hand.names.map((_, seat) => String(staked.get(seat) ?? 0)),
    order: [...staked.keys()],
    result: result ?? {},
    byCard: result ? Boolean(result.cards) : null,
  };
  return { kept: [], draft };
}

/** @type {(whole: Entry[]) => boolean} */
export const closes = (whole) => resultIn(whole) !== undefined;

/**
 * A guess that lets hands be entered offline. The rules check it when they arrive.
 * @type {(whole: Entry[], hand: Hand) => number}
 */
export const nextDealer = (whole, hand) =>
  (whole[0].dealer + (matchOf(resultIn(whole) ?? {}, hand) ? 0 : 1)) % hand.names.length;

/** @type {(whole: Entry[], hand: Hand) => string} */
export function summary(whole, hand) {
  const stakes = [...stakesIn(whole).values()].join(", ") || "–";
  const match = matchOf(resultIn(whole) ?? {}, hand);
  const line = say("banker.summary", { name: hand.names[whole[0].dealer], stakes });
  return match === undefined ? line : `${line} · ${outcome(match, hand)}`;
}

export const saveLabel = () => say("banker.save_stakes");
