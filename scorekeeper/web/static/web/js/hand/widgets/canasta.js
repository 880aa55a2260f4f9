// A whole pack on a phone's width: choose a rank, then one of its cards. Wild cards are at hand.

import {
  JOKER,
  SUITS,
  cardPad,
  playingCard,
  rankName,
  rankOf,
  suitMark,
  suitName,
} from "../../cards.js";
import { choices } from "../../controls.js";
import { h } from "../../dom.js";
import { fill } from "../../words.js";
import { laidCards, lay, takeBack } from "../pieces.js";

/** @import {Child} from "../../dom.js" */
/** @import {Values} from "../../types.js" */
/** @import {Item} from "../kit.js" */
/** @import {Slip} from "../slip.js" */
/** @typedef {{cards: string[], rank?: string | null, suit?: string | null}} Laid */

/** @type {(widget: Item, slip: Slip) => Item[]} */
export function cards({ items = [], data }, slip) {
  const [control] = items;
  const own = [control.value ?? data.top ?? []]
    .flat()
    .map(rankOf)
    .findLast((rank) => data.ranks.includes(rank));
  const shown = slip.draft.notes.shown ?? own;
  control.view = () =>
    rankPad(
      control,
      data,
      slip,
      shown,
      (card) => lay(control, slip, card),
      !control.single && laidCards(control, slip),
    );
  return [control];
}

/** @type {(widget: Item, slip: Slip) => Item[]} */
export function melds({ items = [], data }, slip) {
  const [control] = items;
  /** @type {Laid[]} */
  const laid = control.value ?? [];
  /** The pad's key for the meld that some cards go to. */
  const keyOf = (/** @type {Laid} */ { cards: own, rank, suit }) =>
    suit ?? rank ?? rankOf(own.find((card) => !data.wilds.includes(card)) ?? JOKER);
  const shown = slip.draft.notes.shown ?? laid.map(keyOf).at(-1);
  const place = laid.findLastIndex((meld) => keyOf(meld) === shown);
  /** @type {(at: number, change: (cards: string[]) => string[]) => unknown} */
  function changeMeld(at, change) {
    const left = laid
      .map((meld, each) => (each === at ? { ...meld, cards: change(meld.cards) } : meld))
      .filter((meld) => meld.cards.length);
    return slip.answer(control, left.length ? left : undefined);
  }
  function onPick(/** @type {string} */ card) {
    if (place >= 0) return changeMeld(place, (own) => [...own, card]);
    const placed =
      shown === JOKER || shown === rankOf(card)
        ? {}
        : { [SUITS.includes(shown) ? "suit" : "rank"]: shown };
    return slip.answer(control, [...laid, { cards: [card], ...placed }]);
  }
  const line = () =>
    h(
      "div",
      { class: "card-line" },
      h(
        "div",
        { class: "cards", tabindex: 0 },
        h(
          "div",
          {},
          laid.map((meld) =>
            h(
              "span",
              {},
              meld.cards.map((card) => playingCard(card)),
            ),
          ),
        ),
      ),
      takeBack(laid.length > 0, () =>
        changeMeld(place < 0 ? laid.length - 1 : place, (own) => own.slice(0, -1)),
      ),
    );
  control.view = () => rankPad(control, { ...data, needsRank: true }, slip, shown, onPick, line());
  return [control];
}

/** @type {(control: Item, data: Values, slip: Slip, shown: string | undefined, onPick: (card: string) => unknown, line: Child) => HTMLElement} */
function rankPad(
  { label, value, single },
  { ranks, wilds, words, sequences, wild_melds: wildMelds, needsRank },
  slip,
  shown,
  onPick,
  line,
) {
  const options = [
    ...ranks.map((/** @type {string} */ rank) => ({ value: rank, label: rankName(rank) })),
    ...(sequences ? SUITS : []).map((suit) => ({
      value: suit,
      label: suitMark(suit),
      name: fill(words.sequence, { suit: suitName(suit) }),
    })),
    ...(wildMelds ? [{ value: JOKER, label: "★", name: words.wild }] : []),
  ];
  const inSuit = SUITS.includes(shown ?? "");
  const naturals = inSuit
    ? ranks.slice(0, -1).map((/** @type {string} */ rank) => rank + shown)
    : SUITS.map((suit) => shown + suit);
  const pad = { chosen: single ? [value] : [], twins: !single, onPick };
  const onShow = (/** @type {string} */ rank) => slip.press({ notes: { shown: rank } });
  return h(
    "div",
    { class: "labelled rank-pad" },
    label && h("p", { class: "muted small" }, label),
    line,
    choices({ label: words.which_rank, options, value: shown, onPick: onShow }),
    h(
      "div",
      { class: "ranked" },
      shown && shown !== JOKER
        ? cardPad({ pack: naturals, ...pad })
        : h("p", { class: "muted" }, !shown && words.choose_rank),
      !inSuit && cardPad({ pack: wilds, gone: needsRank && !shown ? wilds : [], ...pad }),
    ),
  );
}
