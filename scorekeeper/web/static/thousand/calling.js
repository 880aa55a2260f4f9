// Naming a seat and a number: a bid, or the contract.

import { choices, labelled, numberField, toggle } from "../web/js/controls.js";
import { h } from "../web/js/dom.js";
import { keypad, numberIn } from "../web/js/keypad.js";
import { say } from "../web/js/words.js";
import { PACK, highestBid, playing } from "./draft.js";

/** @import {Call, Draft, Hand} from "./draft.js" */

/**
 * @param {Hand} hand
 * @param {string} label
 * @param {number | null} value
 * @param {(seat: number) => unknown} onPick
 */
export function seatChoices(hand, label, value, onPick) {
  const options = playing(hand).map((seat) => ({ value: seat, label: hand.names[seat] }));
  return labelled(label, choices({ label, options, value, onPick, even: true }));
}

/**
 * Likely numbers as single taps, and the keypad for any other.
 * @param {Draft} draft
 * @param {Hand} hand
 * @param {{label: string, least: number, count: number, onPick: (points: number) => unknown}} question
 */
export function numberChoices(draft, hand, { label, least, count, onPick }) {
  const typed = numberIn(draft.points);
  if (draft.typing) {
    const done = h(
      "button",
      { class: "primary", disabled: !typed, onclick: () => typed && onPick(typed) },
      say("thousand.done"),
    );
    const field = numberField({
      label,
      text: draft.points,
      active: true,
      onPick: () => hand.set({ typing: false }),
    });
    return h(
      "div",
      { class: "hand-form" },
      h("div", { class: "fields" }, field, done),
      keypad({
        text: draft.points,
        minus: false,
        digits: 4,
        onType: (points) => hand.set({ points }),
      }),
    );
  }
  const { bid_step: step, max_contract: most } = hand.next;
  const likely = [];
  // Far above the lowest call, tables go up in larger steps.
  for (let points = least; points <= most && likely.length < count; points += step) {
    if (likely.length < 10 || points % (2 * step) === 0) likely.push(points);
  }
  const options = [
    ...likely.map((value) => ({ value, label: String(value) })),
    { value: 0, label: say("thousand.other") },
  ];
  const pick = (/** @type {number} */ points) =>
    points ? onPick(points) : hand.set({ typing: true, points: "" });
  return h(
    "div",
    { class: "numbers" },
    labelled(label, choices({ label, options, value: typed || null, onPick: pick })),
  );
}

/**
 * The seat and the number can be tapped in either order.
 * @param {Draft} draft
 * @param {Hand} hand
 * @param {(contract: Call) => unknown} onNamed
 */
export function contractView(draft, hand, onNamed) {
  const bid = highestBid(hand.recorded);
  const declarer = draft.seat ?? bid?.seat ?? null;
  const least = hand.fresh || !hand.next.hand ? hand.next.min_contract : PACK.lowest_bid;
  /** @type {(seat: number | null, points: number | null) => unknown} */
  const name = (seat, points) =>
    seat !== null && points
      ? onNamed({ seat, points, dark: draft.dark })
      : hand.set({ seat, points: String(points ?? "") });
  return [
    seatChoices(hand, say("thousand.declarer"), declarer, (seat) =>
      name(seat, draft.typing ? null : numberIn(draft.points)),
    ),
    numberChoices(draft, hand, {
      label: say("thousand.contract"),
      least: Math.max(least, bid?.points ?? 0),
      count: 15,
      onPick: (points) => name(declarer, points),
    }),
  ];
}

/**
 * @param {Draft} draft
 * @param {Hand} hand
 */
export const darkToggle = (draft, hand) =>
  (hand.next.may_go_dark || draft.dark) &&
  toggle(say("thousand.dark"), draft.dark, (dark) => hand.set({ dark }));

/**
 * @param {Draft} draft
 * @param {Hand} hand
 */
export const padToggle = (draft, hand) =>
  toggle(say("thousand.pad"), draft.pad, (pad) => {
    hand.prefer({ pad });
    hand.set({ pad, step: null, cards: [], seat: null, points: "", named: false });
  });
