// A whole pack on a phone's width: choose a rank, then one of its cards. Wild cards are always at hand.

import { cardPad, playingCard, rankName, suitMark, suitName, SUITS } from "../web/js/cards.js";
import { choices } from "../web/js/controls.js";
import { h } from "../web/js/dom.js";
import { say } from "../web/js/words.js";

/** @import {Option} from "../web/js/controls.js" */

export const JOKER = "JK";
export const RANKS = ["A", "K", "Q", "J", "10", "9", "8", "7", "6", "5", "4", "3"];
export const WILDS = [...SUITS.map((suit) => `2${suit}`), JOKER];

/** @param {string} card */
export const rankOf = (card) => (card === JOKER ? JOKER : card.slice(0, -1));

/** @param {string[]} cards */
export const cardLine = (cards) =>
  h(
    "div",
    { class: "cards" },
    cards.map((card) => playingCard(card)),
  );

/**
 * @param {object} pad
 * @param {string | null} pad.shown A rank, the suit of a sequence, or JOKER for the wild meld.
 * @param {(shown: string) => unknown} pad.onShow
 * @param {(card: string) => unknown} pad.onPick
 * @param {string[]} [pad.types] The table's kinds of canasta, when the cards are for a meld.
 */
export function rankPad({ shown, onShow, onPick, types }) {
  /** @type {Option<string>[]} */
  const options = RANKS.map((rank) => ({ value: rank, label: rankName(rank) }));
  if (types?.includes("sequences")) {
    options.push(
      ...SUITS.map((suit) => ({
        value: suit,
        label: suitMark(suit),
        name: say("canasta.sequence", { suit: suitName(suit) }),
      })),
    );
  }
  if (types?.includes("wild"))
    options.push({ value: JOKER, label: "★", name: say("canasta.wild") });
  const naturals = naturalsOf(shown);
  return h(
    "div",
    { class: "canasta-pad" },
    choices({ label: say("canasta.rank"), options, value: shown, onPick: onShow }),
    naturals.length
      ? cardPad({ pack: naturals, onPick })
      : h("p", { class: "muted" }, !shown && say("canasta.choose_rank")),
    (shown || !types) && !SUITS.includes(shown ?? "") && cardPad({ pack: WILDS, onPick }),
  );
}

/** @param {string | null} shown */
function naturalsOf(shown) {
  if (shown === null || shown === JOKER) return [];
  return SUITS.includes(shown)
    ? RANKS.slice(0, -1).map((rank) => rank + shown)
    : SUITS.map((suit) => shown + suit);
}
