// Playing cards, and a pad of them to tap.

import { h } from "./dom.js";
import { gettext, pgettext } from "./words.js";

export const SUITS = ["S", "C", "D", "H"];
export const JOKER = "JK";
/** @type {Record<string, string>} */
const SIGNS = { S: "♠", C: "♣", D: "♦", H: "♥" };

/** @param {string} card */
const suitOf = (card) => (card === JOKER ? "joker" : card.slice(-1));

/** @param {string} card */
export const rankOf = (card) => (card === JOKER ? JOKER : card.slice(0, -1));

/**
 * The selector after the sign stops a phone from drawing it as an emoji.
 * @param {string} suit
 */
const suitSign = (suit) => `${SIGNS[suit]}\ufe0e`;

/** @param {string} suit */
export const suitName = (suit) =>
  ({
    S: gettext("Spades"),
    C: pgettext("suit", "Clubs"),
    D: gettext("Diamonds"),
    H: gettext("Hearts"),
  })[suit] ?? suit;

/**
 * A suit's sign in its colour.
 * @param {string} suit
 */
export const suitMark = (suit) => h("span", { class: `suit suit-${suit}` }, suitSign(suit));

/** @param {string} rank */
export const rankName = (rank) =>
  ({
    A: pgettext("ace", "A"),
    K: pgettext("king", "K"),
    Q: pgettext("queen", "Q"),
    J: pgettext("jack", "J"),
  })[rank] ?? rank;

/** @param {string} rank Or the joker. */
export const callName = (rank) => (rank === JOKER ? gettext("Joker") : rankName(rank));

/** @param {string} card */
const face = (card) =>
  card === JOKER ? ["★"] : [h("b", {}, rankName(rankOf(card))), suitSign(suitOf(card))];

/** @param {string} card As it is written in a line of text. */
export const cardFace = (card) =>
  card === JOKER ? "★" : rankName(rankOf(card)) + suitSign(suitOf(card));

/** @param {string} card */
export const cardName = (card) =>
  card === JOKER ? gettext("Joker") : `${rankName(rankOf(card))} ${suitName(suitOf(card))}`;

/**
 * @param {string | null} card Null draws the place for one.
 * @param {string} [classes]
 */
export function playingCard(card, classes = "") {
  if (card === null) return h("span", { class: "playing-card blank" });
  return h(
    "span",
    {
      class: `playing-card suit-${suitOf(card)} ${classes}`,
      role: "img",
      "aria-label": cardName(card),
    },
    face(card),
  );
}

/**
 * A line for each suit. `pack` lists a card as often as the pack holds it, and the card is
 * disabled once `gone` lists it as often. With `twins`, two brisk taps on a card are two cards.
 * @param {{pack: string[], onPick: (card: string) => unknown, gone?: string[], chosen?: string[], twins?: boolean}} pad
 */
export function cardPad({ pack, onPick, gone = [], chosen = [], twins }) {
  /** @type {(cards: string[], card: string) => number} */
  const copies = (cards, card) => cards.filter((each) => each === card).length;
  const key = (/** @type {string} */ card) =>
    h(
      "button",
      {
        class: `playing-card suit-${suitOf(card)}`,
        "data-card": card,
        "data-repeats": twins ? "count" : null,
        "aria-label": cardName(card),
        "aria-pressed": chosen.includes(card),
        disabled: copies(gone, card) >= copies(pack, card),
        onclick: () => onPick(card),
      },
      face(card),
    );
  const lines = [...SUITS, "joker"].map((suit) =>
    [...new Set(pack)].filter((card) => suitOf(card) === suit),
  );
  return h(
    "div",
    { class: "card-pad", role: "group", "aria-label": gettext("Cards") },
    lines.filter((cards) => cards.length).map((cards) => h("div", {}, cards.map(key))),
  );
}
