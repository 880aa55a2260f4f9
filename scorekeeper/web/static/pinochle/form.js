// Pinochle's entry form: melds as they are laid, then the count, or every card.

import { h, icon } from "../web/js/dom.js";
import { gettext, say } from "../web/js/words.js";
import { closingKeys, closingOf, countView } from "./count.js";
import { allTricks, start, tricksIn } from "./draft.js";
import { meldKeys, meldList, meldName, turnedDix } from "./melds.js";
import { trickView, turnedView } from "./tricks.js";

/** @import {Form} from "../web/js/hand/form.js" */
/** @import {Entry} from "../web/js/types.js" */
/** @import {Draft, Hand} from "./draft.js" */

export { start };

const CLOSING = ["result", "declare_out"];

/** @type {Form<Draft>["view"]} */
export function view(draft, hand) {
  if (draft.melds) return correctionView(draft, draft.melds, hand);
  if (draft.closing) {
    const word = draft.closing === "result" ? "pinochle.count" : "pinochle.declare_out";
    return [title(word, () => hand.set({ closing: null })), countView(draft, hand)];
  }
  if (!byCards(hand))
    return [
      meldKeys(draft, hand),
      closingKeys(draft, hand),
      turnedDix(draft, hand),
      padSwitch(hand),
    ];
  if (!hand.recorded.length) return [turnedView(hand), padSwitch(hand)];
  if (draft.melding)
    return [title("pinochle.meld", () => hand.set({ melding: false })), meldKeys(draft, hand)];
  return [trickView(draft, hand), closingKeys(draft, hand), padSwitch(hand)];
}

/**
 * The whole hand at once, so that any meld can change without the count being typed again.
 * @param {Draft} draft
 * @param {Entry[]} melds
 * @param {Hand} hand
 */
const correctionView = (draft, melds, hand) => [
  meldKeys(draft, hand),
  meldList(melds, hand),
  turnedDix(draft, hand),
  closingKeys(draft, hand),
  draft.closing && countView(draft, hand),
];

/**
 * @param {string} word
 * @param {() => unknown} onclick
 */
const title = (word, onclick) =>
  h(
    "div",
    { class: "pinochle-title" },
    h("button", { class: "square", "aria-label": gettext("Cancel"), onclick }, icon("back")),
    h("h2", {}, say(word)),
  );

/**
 * Tricks need the turned card, which is part of the deal.
 * @param {Hand} hand
 */
const canFollowCards = ({ recorded }) => !recorded.length || Boolean(recorded[0].turned);

/** @param {Hand} hand */
const byCards = (hand) =>
  tricksIn(hand.recorded).length > 0 ||
  (canFollowCards(hand) && (hand.editing || hand.preferences.cards));

/** @param {Hand} hand */
function padSwitch(hand) {
  if (hand.editing || tricksIn(hand.recorded).length || !canFollowCards(hand)) return null;
  const cards = !hand.preferences.cards;
  return h(
    "button",
    { class: "quiet", onclick: () => hand.prefer({ cards }) },
    say(cards ? "pinochle.by_cards" : "pinochle.by_melds"),
  );
}

/** @type {Form<Draft>["entries"]} */
export function entries(draft, hand) {
  const melds = draft.melds ?? [];
  if (!draft.closing) return melds.length || draft.turned ? melds : null;
  const closing = closingOf(draft, hand);
  return closing && [...melds, closing];
}

/** @type {NonNullable<Form<Draft>["deal"]>} */
export const deal = ({ turned }, { dealer }) => ({ type: "deal", dealer, turned });

/** @type {Form<Draft>["closes"]} */
export const closes = (entries, hand) =>
  CLOSING.includes(entries.at(-1)?.type ?? "") || tricksIn(entries).length >= allTricks(hand);

/** @type {Form<Draft>["reopen"]} */
export function reopen(entries, hand) {
  const closing = entries.slice(-1).find(({ type }) => CLOSING.includes(type));
  const play = closing ? entries.slice(0, -1) : entries;
  const draft = { ...start(hand), ...(closing && countOf(closing)) };
  if ([...hand.recorded, ...play].some(({ type }) => type !== "deal" && type !== "meld")) {
    return { kept: play, draft: { ...draft, melds: null } };
  }
  const melds = play.filter(({ type }) => type === "meld");
  const dealt = play.find(({ type }) => type === "deal");
  if (dealt && entries.length === 1)
    return { kept: entries, draft: start({ ...hand, recorded: entries }) };
  if (dealt?.hands) return { kept: [dealt], draft: { ...draft, melds } };
  return { kept: [], draft: { ...draft, melds, turned: dealt?.turned ?? null } };
}

/**
 * @param {Entry} closing
 * @returns {Partial<Draft>}
 */
function countOf({ type, seat, card_points: cards, meld_points: melds }) {
  const typed = (/** @type {(number | null)[] | null | undefined} */ points) =>
    [0, 1].map((at) => String(points?.[at] ?? ""));
  return {
    closing: type === "result" ? "result" : "declare_out",
    claimant: seat ?? null,
    card_points: typed(cards),
    meld_points: typed(melds),
    seat: cards?.[0] === null ? 1 : 0,
  };
}

/** @type {NonNullable<Form<Draft>["summary"]>} */
export function summary(entries, hand) {
  const last = entries[entries.length - 1];
  if (last.type === "meld") return `${hand.names[last.seat]}: ${meldName(last)}`;
  if (last.type === "declare_out")
    return `${hand.names[last.seat]}: ${say("pinochle.declare_out")}`;
  if (last.type === "trick")
    return say("pinochle.trick", { number: tricksIn(entries).length, all: allTricks(hand) });
  if (last.type !== "result") return "";
  const seat = last.card_points[0] === null ? 1 : 0;
  return say("pinochle.counted", { name: hand.names[seat], points: last.card_points[seat] });
}

/** @type {NonNullable<Form<Draft>["carryOver"]>} */
export const carryOver = ({ rules }) =>
  rules.target && rules.both_reach === "extend"
    ? [{ name: "target", label: say("pinochle.risen_target"), per: "game" }]
    : [];
