// The end of a hand as a table calls it out: marriages, made or failed, and the points.

import { suitName, suitSign } from "../web/js/cards.js";
import { choices, labelled, numberField, toggle } from "../web/js/controls.js";
import { h, icon } from "../web/js/dom.js";
import { keypad } from "../web/js/keypad.js";
import { say } from "../web/js/words.js";
import { only, recordedContract, roundFrom } from "./draft.js";
import { TALON, asksTalon, cardPoints, counted, pointless, restOf } from "./result.js";

/** @import {Call, Draft, Hand} from "./draft.js" */

/** @param {Draft} draft */
export const givenUp = ({ outcome }) => outcome === "conceded" || outcome === "cross";

/** @param {string} suit */
export const marriageSign = (suit) =>
  suit === "aces"
    ? h("span", { class: "small" }, say("thousand.aces"))
    : h(
        "span",
        { class: `suit suit-${suit}`, role: "img", "aria-label": suitName(suit) },
        suitSign(suit),
      );

/**
 * @param {Draft} draft
 * @param {Hand} hand
 * @param {Call} contract
 */
export function countingView(draft, hand, contract) {
  const exact = toggle(say("thousand.exact"), draft.exact, (exact) => {
    hand.prefer({ exact });
    hand.set({ exact, outcome: null, active: null });
  });
  return [
    h("div", { class: "contract-line" }, contractView(hand, contract), exact),
    outcomeView(draft, hand),
    ...(givenUp(draft) ? [] : [marriagesView(draft, hand, contract), ...countsView(draft, hand)]),
  ];
}

/**
 * @param {Hand} hand
 * @param {Call} contract
 */
function contractView(hand, { seat, points, dark }) {
  const label = h(
    "span",
    { class: "who" },
    h("span", { class: "name" }, hand.names[seat]),
    h("b", {}, points),
    dark && h("small", {}, say("thousand.dark")),
  );
  if (recordedContract(hand.recorded)) return h("p", {}, label);
  const onclick = () => hand.set({ named: false, implied: false, typing: false });
  return h(
    "button",
    { onclick },
    label,
    icon("edit"),
    h("span", { class: "unseen" }, say("thousand.change")),
  );
}

/**
 * @param {Draft} draft
 * @param {Hand} hand
 */
function outcomeView(draft, hand) {
  const mayCross = hand.next.may_cross || draft.outcome === "cross";
  const outcomes = [
    ...(draft.exact ? [] : ["made", "failed"]),
    "conceded",
    ...(mayCross ? ["cross"] : []),
  ];
  return choices({
    label: say("thousand.outcome"),
    options: outcomes.map((value) => ({
      value,
      label: say(`thousand.${value}`),
      class: value === "made" ? "" : "danger",
    })),
    value: draft.outcome,
    onPick: (outcome) => hand.set({ outcome: outcome === draft.outcome ? null : outcome }),
  });
}

/**
 * A tap gives a marriage to the declarer, and each further tap passes it to the left.
 * @param {Draft} draft
 * @param {Hand} hand
 * @param {Call} contract
 */
function marriagesView(draft, hand, contract) {
  const declared = Object.fromEntries(
    only(hand.recorded, "meld").map(({ suit, seat }) => [suit, seat]),
  );
  const holders = { ...draft.marriages, ...declared };
  const round = roundFrom(hand, contract.seat);
  const suits = Object.keys({ ...hand.next.marriages, ...holders }).sort(
    (one, other) => Number(one === "aces") - Number(other === "aces"),
  );
  const options = suits.map((suit) => {
    const caption = hand.names[holders[suit]] ?? hand.next.marriages[suit];
    return {
      value: suit,
      label: [marriageSign(suit), h("span", { class: "name" }, caption)],
      disabled: suit in declared,
    };
  });
  function onPick(/** @type {string} */ suit) {
    const { [suit]: holder, ...others } = draft.marriages;
    const next = round.at(round.indexOf(holder) + 1);
    hand.set({ marriages: next === undefined ? others : { ...others, [suit]: next } });
  }
  const control = choices({
    label: say("thousand.marriages"),
    options,
    value: Object.keys(holders),
    onPick,
    even: true,
  });
  return h("div", { class: "marriages" }, labelled(say("thousand.marriages_help"), control));
}

/**
 * @param {Draft} draft
 * @param {Hand} hand
 */
function countsView(draft, hand) {
  const keys = [...counted(draft, hand).map(String), ...(asksTalon(hand) ? [TALON] : [])];
  const active = keys.find((key) => key === draft.active) ?? keys[0];
  const rest = draft.exact ? restOf(cardPoints(draft, hand)) : null;
  const fields = keys.map((key) =>
    numberField({
      label: key === TALON ? say("thousand.talon") : hand.names[Number(key)],
      text: draft.counts[key] ?? "",
      hint: key === TALON ? "" : (rest ?? ""),
      active: key === active,
      onPick: () => hand.set({ active: key }),
    }),
  );
  const unanswered = pointless(draft, hand).find((seat) => !(seat in draft.bolts));
  const answered = pointless(draft, hand).filter((seat) => seat in draft.bolts);
  return [
    labelled(
      say("thousand.card_points"),
      h("div", { class: keys.length === 3 ? "fields three" : "fields" }, fields),
    ),
    h(
      "div",
      { class: "labelled", hidden: unanswered === undefined },
      unanswered !== undefined && boltView(draft, hand, unanswered),
    ),
    keypad({
      text: draft.counts[active] ?? "",
      minus: false,
      digits: 3,
      onType: (text) => hand.set({ counts: { ...draft.counts, [active]: text } }),
    }),
    ...answered.map((seat) => boltView(draft, hand, seat)),
  ];
}

/**
 * @param {Draft} draft
 * @param {Hand} hand
 * @param {number} seat
 */
function boltView(draft, hand, seat) {
  const label = say("thousand.is_bolt", { name: hand.names[seat] });
  const options = [
    { value: true, label: say("thousand.bolt"), class: "danger" },
    { value: false, label: say("thousand.no_bolt") },
  ];
  const onPick = (/** @type {boolean} */ bolt) =>
    hand.set({ bolts: { ...draft.bolts, [seat]: bolt } });
  return labelled(label, choices({ label, options, value: draft.bolts[seat], onPick, even: true }));
}
