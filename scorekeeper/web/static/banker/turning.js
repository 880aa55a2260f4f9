// Where the match fell, or the cards that the banker turned.

import { cardPad, playingCard, rankName, SUITS } from "../web/js/cards.js";
import { choices, labelled } from "../web/js/controls.js";
import { h, icon } from "../web/js/dom.js";
import { gettext, say } from "../web/js/words.js";
import { callsOf, matchOf } from "./draft.js";

/** @import {Child} from "../web/js/dom.js" */
/** @import {Draft, Hand, Result} from "./draft.js" */

const JOKER = "JK";

/** @param {string} call */
const callName = (call) => (call === JOKER ? gettext("Joker") : rankName(call));

/** @type {(draft: Draft, hand: Hand) => Child} */
export function turning(draft, hand) {
  const byCard = Boolean(draft.byCard ?? hand.preferences.byCard);
  function switchTo(/** @type {boolean} */ on) {
    if (!hand.editing) hand.prefer({ byCard: on });
    hand.set({ byCard: on, result: on ? {} : { match: matchOf(draft.result, hand) } });
  }
  const onResult = (/** @type {Result} */ result) => hand.set({ result });
  return [
    (byCard ? cardsTurned : matches)(draft.result, hand, onResult),
    h(
      "button",
      { class: "quiet small", onclick: () => switchTo(!byCard) },
      say(byCard ? "banker.by_call" : "banker.by_card"),
    ),
  ];
}

/** @type {(result: Result, hand: Hand, onResult: (result: Result) => void) => HTMLElement} */
function matches({ match }, hand, onResult) {
  const calls = callsOf(hand).map((call, at) => ({
    value: at + 1,
    label: call === JOKER ? "★" : rankName(call),
    name: say("banker.match_at", { place: at + 1, call: callName(call) }),
  }));
  const options = [...calls, { value: 0, label: say("banker.no_match"), class: "danger small" }];
  const label = say("banker.where");
  const onPick = (/** @type {number} */ place) => onResult({ match: place || null });
  return labelled(
    label,
    h(
      "div",
      { class: "calls" },
      choices({ label, options, value: match === null ? 0 : match, onPick }),
    ),
  );
}

/** @type {(result: Result, hand: Hand, onResult: (result: Result) => void) => HTMLElement} */
function cardsTurned(result, hand, onResult) {
  const [cards, calls, match] = [result.cards ?? [], callsOf(hand), matchOf(result, hand)];
  const pack = [
    ...SUITS.flatMap((suit) => calls.filter((call) => call !== JOKER).map((rank) => rank + suit)),
    JOKER,
    JOKER,
  ];
  const status =
    match === undefined
      ? say("banker.calls", { place: cards.length + 1, call: callName(calls[cards.length]) })
      : outcome(match, hand);
  const back = { class: "square", "aria-label": say("banker.take_back"), disabled: !cards.length };
  return h(
    "div",
    { class: "hand-form" },
    h(
      "div",
      { class: "turned" },
      h("b", { "aria-live": "polite" }, status),
      h(
        "button",
        { ...back, onclick: () => onResult({ cards: cards.slice(0, -1) }) },
        icon("erase"),
      ),
      h(
        "div",
        { class: "cards" },
        cards.map((card, at) => playingCard(card, at + 1 === match ? "winning" : "")),
      ),
    ),
    match === undefined &&
      cardPad({ pack, gone: cards, onPick: (card) => onResult({ cards: [...cards, card] }) }),
  );
}

/** @type {(match: number | null, hand: Hand) => string} */
export const outcome = (match, hand) =>
  match
    ? say("banker.match_at", { place: match, call: callName(callsOf(hand)[match - 1]) })
    : say("banker.no_match");
