// The stakes: as they were last time, until one is tapped.

import { choices, labelled, numberField } from "../web/js/controls.js";
import { h } from "../web/js/dom.js";
import { keypad } from "../web/js/keypad.js";
import { say } from "../web/js/words.js";
import { punters, stakesIn, unasked } from "./draft.js";

/** @import {Child} from "../web/js/dom.js" */
/** @import {Draft, Hand} from "./draft.js" */

const MOST_KEYS = 10;
const OTHER = "other";

/** @type {(draft: Draft, hand: Hand) => number | undefined} */
export const seatDue = (draft, hand) =>
  (draft.seat === hand.dealer ? null : draft.seat) ?? unasked(draft, hand);

/** @type {(draft: Draft, hand: Hand) => HTMLElement} */
export function stakes(draft, hand) {
  const [saved, due] = [stakesIn(hand.recorded), seatDue(draft, hand)];
  const field = (/** @type {number} */ seat) => {
    const [label, stake] = [hand.names[seat], draft.stakes[seat]];
    if (saved.has(seat))
      return h(
        "p",
        { class: "saved-stake" },
        h("span", { class: "name" }, label),
        h("b", {}, saved.get(seat)),
      );
    const onPick = () => hand.set({ seat: seat === draft.seat ? null : seat, keypad: false });
    return numberField({
      label,
      text: stake === "0" ? "–" : stake,
      hint: "?",
      active: seat === due,
      onPick,
    });
  };
  const fields = h(
    "div",
    { class: "fields stakes", role: "group", "aria-label": say("banker.stakes") },
    punters(hand).map(field),
  );
  return labelled(say("banker.stakes"), fields);
}

/** @type {(draft: Draft, hand: Hand, seat: number) => Child} */
export function stakePad(draft, hand, seat) {
  const label = say("banker.stake_of", { name: hand.names[seat] });
  const title = h("b", { class: "name", "aria-live": "polite" }, label);
  const staking = (/** @type {string} */ text) => draft.stakes.with(seat, text);
  if (draft.keypad) {
    return [
      title,
      keypad({
        text: draft.stakes[seat],
        minus: false,
        onType: (text) => hand.set({ stakes: staking(text) }),
      }),
      h("button", { onclick: () => hand.set({ seat: null, keypad: false }) }, say("banker.done")),
    ];
  }
  const length = Math.min(hand.game.rules.max_stake, MOST_KEYS);
  const options = [
    { value: "0", label: say("banker.out"), class: "small" },
    ...Array.from({ length }, (_, place) => ({
      value: String(place + 1),
      label: String(place + 1),
    })),
    { value: OTHER, label: say("banker.other"), class: "small" },
  ];
  const onPick = (/** @type {string} */ value) =>
    hand.set(
      value === OTHER
        ? { seat, keypad: true, stakes: staking("") }
        : { seat: null, stakes: staking(value) },
    );
  return [
    title,
    h(
      "div",
      { class: "stake-pad" },
      choices({ label, options, value: draft.stakes[seat], onPick }),
    ),
  ];
}
