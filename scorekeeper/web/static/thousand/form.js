// Thousand's entry form: first the contract, then how the hand ended.

import { h } from "../web/js/dom.js";
import { say } from "../web/js/words.js";
import { contractView, darkToggle, padToggle } from "./calling.js";
import { countingView, givenUp } from "./counting.js";
import { PACK, contractOf, highestBid, only, recordedContract, start } from "./draft.js";
import { padView } from "./pad.js";
import { draftOf, resultOf } from "./result.js";

/** @import {Entry} from "../web/js/types.js" */
/** @import {Call, Draft, Hand} from "./draft.js" */
/** @typedef {Required<import("../web/js/hand/form.js").Form<Draft>>} Form */

export { start };

/** @type {Form["view"]} */
export function view(draft, hand) {
  if (draft.pad) return padView(draft, hand);
  const contract = contractOf(draft, hand);
  if (contract) return countingView(draft, hand, contract);
  return [
    ...contractView(draft, hand, (call) => hand.set(naming(call))),
    h("div", { class: "choices modes" }, darkToggle(draft, hand), padToggle(draft, hand)),
  ];
}

/** @param {Call} call */
const naming = ({ seat, points, dark = false }) => ({
  seat,
  points: String(points),
  dark,
  named: true,
  typing: false,
});

/** @type {Form["entries"]} */
export function entries(draft, hand) {
  const contract = contractOf(draft, hand);
  if (!contract || draft.pad) return null;
  const named =
    recordedContract(hand.recorded) || draft.implied ? [] : [{ type: "contract", ...contract }];
  if (givenUp(draft)) return [...named, { type: "concede", cross: draft.outcome === "cross" }];
  const result = resultOf(draft, hand);
  if (result) return [...named, result];
  const begun =
    draft.outcome ||
    Object.values(draft.counts).some(Boolean) ||
    Object.keys(draft.marriages).length;
  return named.length && !begun ? named : null;
}

/** @type {Form["closes"]} */
export const closes = (entries) =>
  only(entries, "result", "concede").length > 0 || only(entries, "trick").length >= PACK.tricks;

/** @type {Form["reopen"]} */
export function reopen(entries, hand) {
  const whole = {
    kept: entries,
    draft: { ...start(hand), pad: only(entries, "bid", "trick").length > 0 },
  };
  const kept = [...entries];
  const [ending] = only(kept.slice(-1), "result", "concede");
  if (ending) kept.pop();
  const named = kept.at(-1)?.type === "contract" ? recordedContract(kept.splice(-1)) : undefined;
  const before = { ...hand, recorded: [...hand.recorded, ...kept] };
  const call = named ?? recordedContract(before.recorded) ?? highestBid(before.recorded);
  if (!call || !(named || ending)) return whole;
  const blank = { ...start(hand), ...naming(call), implied: !named, pad: false };
  if (ending?.type === "concede")
    return { kept, draft: { ...blank, outcome: ending.cross ? "cross" : "conceded" } };
  const draft = ending ? draftOf(ending, blank, before) : blank;
  return draft ? { kept, draft } : whole;
}

/** @type {Form["summary"]} */
export function summary(entries, { names }) {
  const contract = recordedContract(entries) ?? highestBid(entries);
  if (!contract) return "";
  const [ending] = only(entries, "result", "concede");
  const plays = say("thousand.plays", { name: names[contract.seat], points: contract.points });
  return [plays, ...(ending ? endingWords(ending, names) : [])].join(" · ");
}

/**
 * @param {Entry} ending
 * @param {string[]} names
 */
function endingWords({ type, cross, made, card_points: points }, names) {
  if (type === "concede") return [say(cross ? "thousand.cross" : "thousand.conceded")];
  const counts = names.flatMap((name, seat) => (points[seat] ? [`${name} ${points[seat]}`] : []));
  return typeof made === "boolean"
    ? [say(made ? "thousand.made" : "thousand.failed"), ...counts]
    : counts;
}

export const saveLabel = () => say("thousand.save_contract");

export const redealReasons = () =>
  ["four_nines", "weak_hand", "weak_talon", "misdeal"].map((value) => ({
    value,
    label: say(`thousand.${value}`),
  }));

/** @type {Form["carryOver"]} */
export const carryOver = () =>
  ["bolts", "falls", "concessions", "tries_used"].map((name) => ({
    name,
    label: say(`thousand.${name}`),
    per: "seat",
  }));
