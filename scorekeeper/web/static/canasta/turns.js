// A hand turn by turn: the pile, who moves, what they may do, and what lies on the table.

import { playingCard } from "../web/js/cards.js";
import { choices, labelled } from "../web/js/controls.js";
import { h } from "../web/js/dom.js";
import { say } from "../web/js/words.js";
import { openHand, sideOf } from "./draft.js";
import { cardLine, rankOf, RANKS } from "./pad.js";

/** @import {Values} from "../web/js/types.js" */
/** @import {Draft, Hand} from "./draft.js" */

/**
 * The latest entry that belongs to a turn. It is read here, not from `next`, so that turns go round offline.
 * @param {Hand} hand
 */
const lastMove = (hand) =>
  hand.recorded.findLast(({ type }) => type !== "deal" && type !== "red_three");

/**
 * @param {Draft} draft
 * @param {Hand} hand
 * @returns {number}
 */
export function moverOf(draft, hand) {
  const last = lastMove(hand);
  const due =
    last && last.type !== "discard"
      ? last.seat
      : ((last?.seat ?? hand.dealer) + 1) % hand.names.length;
  return draft.seat ?? due;
}

/**
 * @param {Draft} draft
 * @param {Hand} hand
 */
export function turnsView(draft, hand) {
  const seat = moverOf(draft, hand);
  const open = openHand(hand);
  const followed = Boolean(hand.recorded[0].upcards);
  const last = lastMove(hand);
  const top = hand.fresh && open?.pile?.top ? rankOf(open.pile.top) : "";
  /** @type {(move: NonNullable<Draft["move"]>, shown?: string | null) => HTMLElement} */
  const begin = (move, shown = null) =>
    h(
      "button",
      { onclick: () => hand.set({ move, shown, cards: [], melds: [] }) },
      say(`canasta.${move}`),
    );
  const drawn = last?.type === "draw" && last.seat === seat;
  // This key appears under the finger that discarded, so the second tap of a double tap is no draw.
  const draw = (/** @type {Event} */ tap) =>
    (tap instanceof UIEvent && tap.detail > 1) || hand.record([{ type: "draw", seat }]);
  const options = hand.names.map((label, value) => ({ value, label }));
  return [
    h(
      "div",
      { class: "canasta-pile", hidden: !followed },
      pileView(hand.fresh && open?.pile, sideOf(hand, seat)),
    ),
    labelled(
      say("canasta.turn"),
      choices({
        label: say("canasta.turn"),
        options,
        value: seat,
        even: true,
        onPick: (picked) => hand.set({ seat: picked }),
      }),
    ),
    h(
      "div",
      { class: "fields" },
      followed && [
        h("button", { disabled: drawn, onclick: draw }, say("canasta.draw")),
        begin("take_pile", RANKS.includes(top) ? top : null),
      ],
      begin("meld"),
      begin("discard"),
      begin("red_three"),
      hand.next.may_ask_out && begin("ask_out"),
    ),
    h(
      "button",
      { class: "primary", onclick: () => hand.set({ screen: "ending" }) },
      say("canasta.over"),
    ),
    ...hand.sides.map((name, side) => tableView(name, open?.sides[side])),
  ];
}

/**
 * @param {Values | null | false} pile False while the server has not seen the latest move.
 * @param {number} side
 */
function pileView(pile, side) {
  if (!pile) return [playingCard(null), h("span", { class: "muted" }, say("canasta.pile_unknown"))];
  const state = pile.blocked
    ? "blocked"
    : pile.frozen
      ? "frozen"
      : pile.frozen_for[side] && "frozen_for_side";
  return [
    playingCard(pile.top),
    h("b", {}, say("canasta.pile", { size: pile.size })),
    pile.size > 0 && state && h("span", { class: "badge warning" }, say(`canasta.${state}`)),
  ];
}

/**
 * @param {string} name
 * @param {Values | undefined} side
 */
function tableView(name, side) {
  if (!side?.melds?.length && !side?.red_threes) return null;
  return h(
    "div",
    { class: "labelled", role: "group", "aria-label": say("canasta.table", { name }) },
    h("p", { class: "eyebrow name" }, name),
    h(
      "div",
      { class: "canasta-table" },
      side.melds?.map((/** @type {Values} */ meld) => cardLine(meld.cards)),
    ),
    side.red_threes > 0 &&
      h("p", { class: "small" }, `${say("canasta.red_threes")}: ${side.red_threes}`),
  );
}
