// The count that closes a hand: after the last trick, or when a player declares out.

import { choices, labelled, numberField } from "../web/js/controls.js";
import { h } from "../web/js/dom.js";
import { keypad, numberIn } from "../web/js/keypad.js";
import { say } from "../web/js/words.js";
import { meldsOf, openHand, tricksIn } from "./draft.js";

/** @import {Entry} from "../web/js/types.js" */
/** @import {Draft, Hand} from "./draft.js" */

/**
 * @param {Draft} draft
 * @param {Hand} hand
 */
export function closingKeys(draft, hand) {
  /** @type {(closing: Draft["closing"], word: string) => HTMLElement} */
  const key = (closing, word) =>
    h(
      "button",
      {
        class:
          closing === "result" && !hand.editing && !tricksIn(hand.recorded).length
            ? "primary"
            : null,
        "aria-pressed": draft.melds && draft.closing === closing,
        onclick: () => hand.set({ closing }),
      },
      say(word),
    );
  const mayClaim = hand.next.can_declare_out || draft.closing === "declare_out";
  return h(
    "div",
    { class: "choices" },
    mayClaim && key("declare_out", "pinochle.declare_out"),
    key("result", "pinochle.count"),
  );
}

/**
 * @param {Draft} draft
 * @param {Hand} hand
 */
export function countView(draft, hand) {
  const isClaim = draft.closing === "declare_out";
  const asksMelds = !meldsOf(draft, hand).length;
  const dixTurned = (hand.recorded[0]?.turned ?? draft.turned)?.startsWith(hand.next.dix_rank);
  const [field, seat] = [asksMelds ? draft.field : "card_points", draft.seat];
  /** @type {(name: Draft["field"], heading: string, hints: (number | string)[]) => HTMLElement} */
  const fields = (name, heading, hints) =>
    labelled(
      heading,
      h(
        "div",
        { class: "fields", role: "group", "aria-label": heading },
        hand.names.map((label, at) =>
          numberField({
            label,
            text: draft[name][at],
            hint: hints[at],
            active: name === field && at === seat,
            onPick: () => hand.set({ field: name, seat: at }),
          }),
        ),
      ),
    );
  // In a result the other player has the rest, whatever was typed there before.
  const others = field === "card_points" && !isClaim ? ["", ""] : draft[field];
  return [
    isClaim && claimants(draft, hand),
    fields(
      "card_points",
      say(isClaim ? "pinochle.cards_so_far" : "pinochle.card_points"),
      isClaim ? wonSoFar(hand) : rest(draft, hand),
    ),
    asksMelds &&
      fields(
        "meld_points",
        say(dixTurned ? "pinochle.meld_points_but_dix" : "pinochle.meld_points"),
        [0, 0],
      ),
    keypad({
      text: draft[field][seat],
      minus: false,
      digits: field === "card_points" ? 3 : 4,
      onType: (text) => hand.set({ [field]: others.with(seat, text) }),
    }),
  ];
}

/**
 * @param {Draft} draft
 * @param {Hand} hand
 */
function claimants(draft, hand) {
  const label = say("pinochle.who_declares");
  const options = hand.names.map((name, value) => ({ value, label: name }));
  const onPick = (/** @type {number} */ seat) =>
    hand.set({ claimant: seat, seat, field: "card_points" });
  return labelled(
    label,
    choices({ label, options, value: draft.claimant, onPick, even: true }),
    h("p", { class: "muted small" }, say("pinochle.claim_help", { target: hand.next.target })),
  );
}

/**
 * @param {Hand} hand
 * @returns {(number | string)[]}
 */
function wonSoFar(hand) {
  if (!tricksIn(hand.recorded).length) return [0, 0];
  return (hand.fresh && openHand(hand)?.card_points) || ["…", "…"];
}

/**
 * @param {Draft} draft
 * @param {Hand} hand
 */
const rest = (draft, hand) =>
  draft.card_points
    .map(numberIn)
    .toReversed()
    .map((other) =>
      other === null || other > hand.next.total_card_points
        ? "?"
        : hand.next.total_card_points - other,
    );

/**
 * @param {Draft} draft
 * @param {Hand} hand
 * @returns {Entry | null} Null until it is counted.
 */
export function closingOf(draft, hand) {
  const cards = draft.card_points.map(numberIn);
  const counted = cards.some((points) => points !== null);
  const summed = !meldsOf(draft, hand).length && draft.meld_points.some(Boolean);
  const melds = summed ? draft.meld_points.map((text) => numberIn(text) ?? 0) : null;
  if (draft.closing === "result")
    return counted ? { type: "result", card_points: cards, meld_points: melds } : null;
  const stated = cards.map((points, seat) => points ?? wonSoFar(hand)[seat]);
  if (draft.claimant === null || (counted && !stated.every(Number.isInteger))) return null;
  return {
    type: "declare_out",
    seat: draft.claimant,
    card_points: counted ? stated : null,
    meld_points: melds,
  };
}
