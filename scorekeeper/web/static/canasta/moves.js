// Asks for the cards of one move. A single card is saved as it is tapped; several wait for Save.

import { cardPad } from "../web/js/cards.js";
import { h, icon } from "../web/js/dom.js";
import { gettext, say } from "../web/js/words.js";
import { cardLine, JOKER, rankOf, rankPad, RANKS, WILDS } from "./pad.js";
import { moverOf } from "./turns.js";

/** @import {Entry} from "../web/js/types.js" */
/** @import {Draft, Hand, Laid} from "./draft.js" */

/**
 * @param {Draft} draft
 * @param {Hand} hand
 */
export function upcardsView(draft, hand) {
  function byResult() {
    if (!hand.editing) hand.prefer({ turns: false });
    hand.set({ screen: "ending" });
  }
  return [
    h("h2", {}, say("canasta.upcards")),
    ...gathering(draft, hand, "canasta.upcards_help"),
    h(
      "div",
      { class: "fields" },
      h("button", { class: "quiet", onclick: () => hand.record([]) }, say("canasta.melds_only")),
      h("button", { class: "quiet", onclick: byResult }, say("canasta.result_only")),
    ),
  ];
}

/**
 * @param {Draft} draft
 * @param {Hand} hand
 */
export function moveView(draft, hand) {
  const { move, shown } = draft;
  const seat = moverOf(draft, hand);
  const answer = (/** @type {boolean} */ allowed) =>
    h(
      "button",
      { onclick: () => hand.record([{ type: "ask_out", seat, allowed }]) },
      say(allowed ? "canasta.yes" : "canasta.no"),
    );
  const onPick = (/** @type {string} */ card) => hand.record([{ type: String(move), seat, card }]);
  return [
    h(
      "div",
      { class: "canasta-title" },
      h(
        "button",
        {
          class: "square",
          "aria-label": gettext("Cancel"),
          onclick: () => hand.set({ move: null }),
        },
        icon("back"),
      ),
      h("h2", {}, h("span", { class: "eyebrow name" }, hand.names[seat]), say(`canasta.${move}`)),
    ),
    move === "take_pile" && gathering(draft, hand, "canasta.using"),
    move === "meld" && melding(draft, hand),
    move === "discard" && rankPad({ shown, onShow: (rank) => hand.set({ shown: rank }), onPick }),
    move === "red_three" &&
      h("div", { class: "canasta-pad" }, cardPad({ pack: ["3D", "3H"], onPick })),
    move === "ask_out" && h("div", { class: "fields" }, answer(true), answer(false)),
  ];
}

/**
 * @param {Draft} draft
 * @param {Hand} hand
 * @returns {Entry | null}
 */
export function moveOf(draft, hand) {
  const { move, cards, melds } = draft;
  if (!hand.recorded.length)
    return cards.length ? { type: "deal", dealer: hand.dealer, upcards: cards } : null;
  const seat = moverOf(draft, hand);
  if (move === "take_pile") return { type: move, seat, using: cards };
  return move === "meld" && melds.length ? { type: move, seat, melds } : null;
}

/**
 * @param {Draft} draft
 * @param {Hand} hand
 * @param {string} help
 */
function gathering({ cards, shown }, hand, help) {
  return [
    h("p", { class: "muted small" }, say(help)),
    rankPad({
      shown,
      onShow: (rank) => hand.set({ shown: rank }),
      onPick: (card) => hand.set({ cards: [...cards, card] }),
    }),
    cards.length > 0 && chosen(cards, () => hand.set({ cards: cards.slice(0, -1) })),
  ];
}

/**
 * @param {Draft} draft
 * @param {Hand} hand
 */
function melding({ melds, shown }, hand) {
  /** @type {(place: number, cards: string[]) => void} */
  const change = (place, cards) =>
    hand.set({
      melds: melds.with(place, { ...melds[place], cards }).filter((laid) => laid.cards.length),
    });
  function onPick(/** @type {string} */ card) {
    const place = melds.findIndex((laid) => meldOf(laid) === shown);
    if (place >= 0) change(place, [...melds[place].cards, card]);
    else if (shown) hand.set({ melds: [...melds, begun(shown, card)] });
  }
  return [
    h("p", { class: "muted small" }, say("canasta.meld_help")),
    rankPad({
      shown,
      onShow: (rank) => hand.set({ shown: rank }),
      onPick,
      types: hand.next.canasta_types,
    }),
    ...melds.map(({ cards }, place) => chosen(cards, () => change(place, cards.slice(0, -1)))),
  ];
}

/**
 * The pad's key for the meld that some cards go to.
 * @param {Laid} laid
 */
const meldOf = ({ cards, rank, suit }) =>
  suit ?? rank ?? rankOf(cards.find((card) => !WILDS.includes(card)) ?? JOKER);

/**
 * @param {string} shown
 * @param {string} card
 * @returns {Laid}
 */
function begun(shown, card) {
  if (shown === JOKER || shown === rankOf(card)) return { cards: [card] };
  return { cards: [card], [RANKS.includes(shown) ? "rank" : "suit"]: shown };
}

/**
 * @param {string[]} cards
 * @param {() => unknown} onclick
 */
const chosen = (cards, onclick) =>
  h(
    "div",
    { class: "canasta-line" },
    cardLine(cards),
    h("button", { class: "square", "aria-label": say("canasta.take_back"), onclick }, icon("undo")),
  );
