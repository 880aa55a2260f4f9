// A hand card by card: the turned card, then two taps a trick.

import { cardPad, playingCard, SUITS } from "../web/js/cards.js";
import { choices } from "../web/js/controls.js";
import { h, icon } from "../web/js/dom.js";
import { say } from "../web/js/words.js";
import { allTricks, bounced, openHand, tricksIn } from "./draft.js";

/** @import {Draft, Hand} from "./draft.js" */

/**
 * @param {Hand} hand
 * @param {string[]} gone
 * @param {(card: string) => unknown} onPick
 */
function pad(hand, gone, onPick) {
  /** @type {string[]} */
  const ranks = hand.next.ranks;
  const cards = SUITS.flatMap((suit) => ranks.map((rank) => rank + suit));
  return h(
    "div",
    { class: "pinochle-pad" },
    cardPad({ pack: [...cards, ...cards], gone, onPick: (card) => bounced(card) || onPick(card) }),
  );
}

/** @param {Hand} hand */
export const turnedView = (hand) => [
  h("h2", { class: "pinochle-title" }, say("pinochle.turned")),
  pad(hand, [], (turned) => hand.record([{ type: "deal", dealer: hand.dealer, turned }])),
];

/**
 * @param {Draft} draft
 * @param {Hand} hand
 */
export function trickView({ led, leader }, hand) {
  const tricks = tricksIn(hand.recorded);
  const open = hand.fresh ? openHand(hand) : null;
  const played = tricks.flatMap(({ cards }) => cards);
  const onPick = (/** @type {string} */ card) =>
    led ? hand.record([{ type: "trick", cards: [led, card], leader }]) : hand.set({ led: card });
  const leads = choices({
    label: say("pinochle.who_leads"),
    options: hand.names.map((label, value) => ({ value, label })),
    value: leader ?? open?.leader,
    even: true,
    onPick: (seat) => hand.set({ leader: seat }),
  });
  return [
    h(
      "div",
      { class: "pinochle-title" },
      h(
        "h2",
        {},
        say("pinochle.trick", { number: tricks.length + 1, all: allTricks(hand) }),
        h("span", { class: "eyebrow name" }, say(led ? "pinochle.tap_reply" : "pinochle.tap_lead")),
      ),
      led &&
        h(
          "button",
          {
            class: "square",
            "aria-label": say("pinochle.take_back"),
            onclick: () => hand.set({ led: null }),
          },
          icon("undo"),
        ),
      playingCard(led),
    ),
    h(
      "div",
      { class: "pinochle-leads" },
      h("span", { class: "small" }, say("pinochle.who_leads")),
      leads,
    ),
    pad(hand, led ? [...played, led] : played, onPick),
    h("button", { onclick: () => hand.set({ melding: true }) }, say("pinochle.meld")),
  ];
}
