// Canasta's entry form: a hand as its final count, or turn by turn and then the count.

import { say } from "../web/js/words.js";
import { countView, endingView, outcome } from "./count.js";
import { closes, countOf, start } from "./draft.js";
import { moveOf, moveView, upcardsView } from "./moves.js";
import { resultOf } from "./result.js";
import { turnsView } from "./turns.js";

/** @import {Form} from "../web/js/hand/form.js" */
/** @import {Entry} from "../web/js/types.js" */
/** @import {Draft} from "./draft.js" */

export { closes, start };

/** @type {Form<Draft>["view"]} */
export function view(draft, hand) {
  if (draft.screen === "ending") return endingView(hand);
  if (draft.screen === "count") return countView(draft, hand);
  if (!hand.recorded.length) return upcardsView(draft, hand);
  return draft.move ? moveView(draft, hand) : turnsView(draft, hand);
}

/** @type {Form<Draft>["entries"]} */
export function entries(draft, hand) {
  if (draft.screen === "ending") return null;
  const entry = draft.screen === "count" ? resultOf(draft, hand) : moveOf(draft, hand);
  return entry && [entry];
}

/** @type {Form<Draft>["reopen"]} */
export function reopen(entries, hand) {
  const last = entries.at(-1);
  const reopened = last && draftOf(last);
  const kept = reopened ? entries.slice(0, -1) : entries;
  return {
    kept,
    draft: { ...start({ ...hand, recorded: [...hand.recorded, ...kept] }), ...reopened },
  };
}

/**
 * @param {Entry} entry
 * @returns {Partial<Draft> | null}
 */
function draftOf({ type, seat, ...entry }) {
  if (type === "result") {
    return {
      screen: "count",
      out: entry.out ?? null,
      concealed: Boolean(entry.concealed),
      counts: entry.sides.map(countOf),
    };
  }
  if (type === "meld") return { screen: "turns", move: type, seat, melds: entry.melds };
  if (type === "take_pile") return { screen: "turns", move: type, seat, cards: entry.using };
  return type === "deal" && entry.upcards ? { screen: "turns", cards: entry.upcards } : null;
}

/** @type {NonNullable<Form<Draft>["summary"]>} */
export function summary(entries, hand) {
  const { type, seat, out } = entries[entries.length - 1];
  if (type === "result") return outcome(out ?? null, hand);
  return type === "deal" ? "" : `${hand.names[seat]}: ${say(`canasta.${type}`)}`;
}

/** @type {NonNullable<Form<Draft>["saveLabel"]>} */
export const saveLabel = (entries) => say(`canasta.save_${entries[entries.length - 1].type}`);

/** @type {NonNullable<Form<Draft>["carryOver"]>} */
export const carryOver = (game) =>
  game.rules.max_hands
    ? [{ name: "hands_played", label: say("canasta.hands_played"), per: "game" }]
    : [];
