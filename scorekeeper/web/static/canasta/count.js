// The end of a hand: who went out, then each side's count in turn.

import { choices, counter, labelled, numberField, toggle } from "../web/js/controls.js";
import { h, icon } from "../web/js/dom.js";
import { say } from "../web/js/words.js";
import { adder } from "./adder.js";
import { sideOf } from "./draft.js";
import { cardLine, rankOf } from "./pad.js";
import { CANASTAS, emptyHanded, meldsRecorded, onTable, pointsIn, sideResult } from "./result.js";

/** @import {Count, Draft, Hand} from "./draft.js" */

const WILD_MELDS = ["unfinished", "small", "big"];

/**
 * @param {number | null} out
 * @param {Hand} hand
 */
export const outcome = (out, hand) =>
  out === null ? say("canasta.nobody") : say("canasta.out", { name: hand.names[out] });

/** @param {Hand} hand */
export function endingView(hand) {
  const pick = (/** @type {number | null} */ out) => () =>
    hand.set({ screen: "count", out, side: out === null ? 0 : sideOf(hand, out), field: "melded" });
  const player = (/** @type {number} */ seat) =>
    h(
      "button",
      { class: "large", onclick: pick(seat) },
      h("span", { class: "name" }, hand.names[seat]),
    );
  function byTurns() {
    if (!hand.editing) hand.prefer({ turns: true });
    hand.set({ screen: "turns" });
  }
  return [
    h("h2", { class: "canasta-question" }, say("canasta.who_out")),
    h(
      "div",
      { class: "canasta-players", role: "group", "aria-label": say("canasta.who_out") },
      hand.game.sides.map((seats) => h("div", { class: "stack" }, seats.map(player))),
    ),
    h("button", { onclick: pick(null) }, say("canasta.nobody")),
    h("button", { class: "quiet", onclick: byTurns }, say("canasta.by_turns")),
  ];
}

/**
 * @param {Draft} draft
 * @param {Hand} hand
 */
export function countView(draft, hand) {
  const { out, side, field } = draft;
  const count = draft.counts[side];
  const change = (/** @type {Partial<Count>} */ part) =>
    hand.set({ counts: draft.counts.with(side, { ...count, ...part }) });
  const worth = field === "melded" ? hand.next.card_points : hand.next.hand_card_points;
  const named = field === "melded" ? "melds" : "hand_cards";
  return [
    h(
      "div",
      { class: "canasta-line" },
      h(
        "button",
        { onclick: () => hand.set({ screen: "ending" }) },
        h("span", { class: "name" }, outcome(out, hand)),
        icon("down"),
      ),
      out !== null &&
        (hand.next.concealed_bonus || draft.concealed) &&
        toggle(say("canasta.concealed"), draft.concealed, (concealed) => hand.set({ concealed })),
    ),
    sideTabs(draft, hand),
    bonuses(draft, hand, change),
    h("div", { class: "stack", hidden: !count.melds && !count.hand_cards }, namedCards(count)),
    sums(draft, hand),
    ...adder(count[field], worth, (sum) => change({ [field]: sum, [named]: null })),
  ];
}

/**
 * @param {Draft} draft
 * @param {Hand} hand
 */
function sideTabs(draft, hand) {
  const options = hand.sides.map((name, side) => ({
    value: side,
    class: "canasta-tab",
    label: [
      h("span", { class: "name" }, name),
      " ",
      h("small", {}, say(sideResult(draft, hand, side) ? "canasta.counted" : "canasta.to_count")),
    ],
  }));
  const onPick = (/** @type {number} */ side) => hand.set({ side, field: "melded" });
  return choices({ label: say("canasta.whose"), options, value: draft.side, onPick, even: true });
}

/**
 * @param {Draft} draft
 * @param {Hand} hand
 * @param {(part: Partial<Count>) => unknown} change
 */
function bonuses({ counts, side }, hand, change) {
  const [count, table] = [counts[side], onTable(hand, side)];
  const asked = (/** @type {typeof CANASTAS[number] | "wild"} */ type) =>
    !count.melds && (hand.next.canasta_types.includes(type) || Boolean(count[type]));
  /** @type {(type: typeof CANASTAS[number] | "red_threes", max?: number) => HTMLElement} */
  const tally = (type, max) => {
    const label = say(`canasta.${type}`);
    const value = count[type] ?? table[type] ?? 0;
    return h(
      "div",
      {},
      h("small", {}, label),
      counter({ label, value, max, onChange: (to) => change({ [type]: to }) }),
    );
  };
  const wild = choices({
    label: say("canasta.wild"),
    options: WILD_MELDS.map((value) => ({ value, label: say(`canasta.wild_${value}`) })),
    value: count.wild ?? table.wild,
    onPick: (picked) => change({ wild: picked === count.wild ? null : picked }),
  });
  return h(
    "div",
    { class: "canasta-bonuses" },
    CANASTAS.filter(asked).map((type) => tally(type)),
    tally("red_threes", hand.next.most_red_threes),
    asked("wild") && labelled(say("canasta.wild"), wild),
  );
}

/** @param {Count} count */
const namedCards = ({ melds, hand_cards: held }) => [
  melds && labelled(say("canasta.melded"), melds.map(cardLine)),
  held && labelled(say("canasta.held"), cardLine(held)),
];

/**
 * @param {Draft} draft
 * @param {Hand} hand
 */
function sums(draft, hand) {
  const { side } = draft;
  const count = draft.counts[side];
  /** @type {(cards: string[] | null | undefined, worth: Record<string, number>) => number | undefined} */
  const add = (cards, worth) => cards?.reduce((total, card) => total + worth[rankOf(card)], 0);
  const laid = hand.fresh ? (onTable(hand, side).melded_points ?? 0) : "…";
  const hints = {
    melded:
      add(count.melds?.flat(), hand.next.card_points) ??
      (meldsRecorded(hand) || count.unstated ? laid : "?"),
    held:
      add(count.hand_cards, hand.next.hand_card_points) ??
      (emptyHanded(draft, hand, side) ? 0 : "?"),
  };
  const sum = (/** @type {Draft["field"]} */ field) =>
    numberField({
      label: say(`canasta.${field}`),
      text: String(pointsIn(count[field]) ?? ""),
      hint: hints[field],
      active: field === draft.field,
      onPick: () => hand.set({ field }),
    });
  return h("div", { class: "fields" }, sum("melded"), sum("held"));
}
