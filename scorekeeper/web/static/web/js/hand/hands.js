// What any form can say of a recorded hand: whether it is over, how it reopens, and its summary.

import { cardFace, suitName } from "../cards.js";
import { same } from "../storage.js";
import { matches, resolve, valueIn } from "./facts.js";
import { blank } from "./kit.js";
import { Slip, canWait, given, put } from "./slip.js";

/** @import {Entry, Values} from "../types.js" */
/** @import {Draft, Form, Hand, Item} from "./kit.js" */

/** @type {(part: unknown, hand: Hand, whole: Entry[]) => any} */
const ofHand = (part, hand, whole) =>
  resolve(part, { hand: { ...hand, recorded: whole, dealer: whole[0]?.dealer }, draft: blank() });

/** @type {(form: Form, hand: Hand, whole: Entry[]) => boolean} */
export const isClosed = (form, hand, whole) =>
  [...form.closing, "redeal"].includes(whole.at(-1)?.type ?? "") ||
  Boolean(ofHand(form.played_out, hand, whole));

/**
 * Whether a deal says no more than every deal must.
 * @type {(form: Form, deal?: Values) => boolean}
 */
export const isBare = (form, deal = {}) =>
  Object.keys(deal).every(
    (member) => !given(deal[member]) || ["type", ...form.required.deal].includes(member),
  );

/** @type {(form: Form, hand: Hand, whole: Entry[]) => number} */
export function nextDealer(form, hand, whole) {
  const passes = whole.at(-1)?.type !== "redeal" && ofHand(form.deal_passes, hand, whole);
  return (whole[0].dealer + (passes ? 1 : 0)) % hand.names.length;
}

/**
 * An empty draft that goes on in the ways in which a hand was recorded.
 * @type {(form: Form, hand: Hand, whole: Entry[]) => Draft}
 */
export const continuing = (form, hand, whole) => ({
  entries: [],
  notes: ofHand(form.ways, hand, whole),
});

/**
 * The draft that follows when some entries of a hand are saved or taken back. A half-typed count
 * or a half-laid trick waits in it, unless it is among those entries.
 * @type {(form: Form, hand: Hand, before: Draft | null, changed: Entry[], next?: Draft) => Draft}
 */
export function carriedOn(form, hand, before, changed, next = blank()) {
  const entries = before?.entries.filter(
    (entry) => canWait(form, entry) && !changed.some(({ type }) => type === entry.type),
  );
  if (!entries?.length) return next;
  return { entries, notes: { ...next.notes, screen: new Slip(form, hand, next).screen.name } };
}

/**
 * The entry at `place` as a draft, with any neighbours that are typed together with it.
 * @param {Form} form
 * @param {Hand} hand
 * @param {Entry[]} whole
 * @param {number} place
 * @param {number} [fixed] How many of the first entries cannot be changed.
 * @returns {{from: number, to: number, draft: Draft | null}} No draft, if no screen asks for it.
 */
export function reopen(form, hand, whole, place, fixed = 0) {
  const { notes } = continuing(form, hand, whole);
  /** @type {(from: number, to: number, screen: string) => Slip} */
  const slipOf = (from, to, screen) => {
    const entries = whole.slice(from, to);
    const before = {
      ...hand,
      editing: true,
      recorded: whole.slice(0, from),
      dealer: whole[0].dealer,
    };
    return new Slip(form, before, { entries, notes: { ...notes, screen }, opened: entries });
  };
  const screenOf = (/** @type {number} */ at) =>
    form.screens
      .map(({ name }) => slipOf(at, at + 1, name))
      .map((slip) => ({ slip, fit: fitOf(slip, whole[at]) }))
      .filter(({ fit }) => fit > 1)
      .sort((one, other) => other.fit - one.fit)[0]?.slip;
  const joins = (/** @type {number} */ at) => {
    const slip = whole[at] && screenOf(at);
    return slip ? !slip.live : at === 0;
  };

  const shown = screenOf(place);
  let [from, to] = [place, place + 1];
  if (!shown) return { from, to, draft: null };
  while (!shown.live && from > fixed && joins(from - 1)) from -= 1;
  while (!shown.live && joins(to)) to += 1;
  const slip = slipOf(from, to, shown.screen.name);
  const { entries } = slip.draft;
  const onScreen = entries.filter((entry) => slip.asked.some((each) => matches(entry, each)));
  const draft = structuredClone(slip.draft);
  draft.entries = structuredClone(entries);
  for (const { at, unstated } of slip.controls) if (unstated) put(draft, at, undefined);
  const own = slip.controls.filter(
    ({ is, at }) => is === "number" && at.entry.type && matches(whole[place], at.entry),
  );
  if (own.length === 1) draft.notes.focus = own[0].key;
  const outOfTurn = !same(slip.inOrder(onScreen), onScreen);
  return { from, to, draft: { ...draft, untouched: structuredClone(draft.entries), outOfTurn } };
}

/** @param {Form} form Only a kind whose deal takes the hands has this screen. */
export const dealtScreen = (form) => form.rows.find(({ name }) => name === "dealt");

/**
 * The screen of the hands as dealt, for a draft that holds only the deal.
 * @param {Form} form
 * @param {Hand} hand
 * @param {Draft} draft
 * @param {Hand["set"]} set
 * @returns {{slip: Slip, cards: Values | null}} The deal's new members, unless a pile is half laid.
 */
export function dealing(form, hand, draft, set) {
  const screens = [{ ...dealtScreen(form), due: true, title: null }];
  const own = { ...hand, recorded: [], editing: true, set };
  const slip = new Slip({ ...form, screens, closing: ["deal"] }, own, draft);
  if (slip.controls.some(({ value, answered }) => value?.length && !answered))
    return { slip, cards: null };
  const laid = (/** @type {unknown[]} */ ...path) =>
    slip.controls.find(({ at, answered }) => answered && same(at.path, path))?.value ?? null;
  const hands = hand.names.map((_, seat) => laid("hands", seat));
  const talon = slip.controls.some(({ at }) => at.path[0] === "talon") && { talon: laid("talon") };
  return { slip, cards: { hands: hands.some(given) ? hands : null, ...talon } };
}

/**
 * A draft whose deal, which is not saved yet, has these members too.
 * @type {(draft: Draft, cards: Values) => Draft}
 */
export function withDealt(draft, cards) {
  const changed = structuredClone(draft);
  for (const [member, value] of Object.entries(cards))
    put(changed, { entry: { type: "deal" }, path: [member] }, value ?? undefined);
  return changed;
}

/**
 * What stands in the place of reopened entries once a screen has `made` some. Nothing goes but
 * for one of its own kind, or by being emptied on that screen: a marriage goes before its trick.
 * @type {(slip: Slip, made: Entry[]) => Entry[]}
 */
export function inPlaceOfOpened({ form, draft, live, asked }, made) {
  const kindOf = (/** @type {Values} */ { type }) =>
    [form.closing, form.alternatives].find((types) => types.includes(type)) ?? type;
  const replaced = [...made, ...(live ? [] : asked)].map(kindOf);
  const all = [...made, ...(draft.opened ?? []).filter((old) => !replaced.includes(kindOf(old)))];
  const closes = (/** @type {Entry} */ { type }) => form.closing.includes(type);
  return [...all.filter((entry) => !closes(entry)), ...all.filter(closes)];
}

/**
 * How well a screen suits an entry. Above 1, it has a control or a key for it.
 * @param {Slip} slip
 * @param {Entry} entry
 */
function fitOf({ controls, asked, items, screen }, entry) {
  const shows = controls.some(({ at }) => at.entry.type && given(valueIn([entry], at)));
  const asks = asked.some((pattern) => matches(entry, pattern));
  const records = items.some(({ records }) => records?.type === entry.type);
  return (shows ? 8 : 0) + (asks ? 4 : 0) + (records ? 2 : 0) + (screen.due ? 1 : 0);
}

/**
 * One line for the latest part of a hand, from the answers on its screen.
 * @type {(form: Form, hand: Hand, whole: Entry[]) => string}
 */
export function summary(form, hand, whole) {
  const { from, draft } = reopen(form, hand, whole, whole.length - 1);
  if (!draft) return "";
  const before = {
    ...hand,
    editing: true,
    recorded: whole.slice(0, from),
    dealer: whole[0].dealer,
  };
  const { screen } = new Slip(form, before, draft);
  const told = (/** @type {Item} */ item) => tell(item, whole[whole.length - 1]);
  /** @type {Item[]} */
  const parts = [...screen.items, ...screen.pad].filter(told);
  // Melds and card points would look alike.
  const sums = parts.filter(({ label, items }) => label && items?.[0]?.is === "number");
  const named = (/** @type {Item} */ part) =>
    (sums.length > 1 && sums.includes(part) ? `${part.label}: ` : "") + told(part);
  return [screen.title, ...parts.map(named)].filter(Boolean).join(" · ");
}

/** @type {(item: Item, last: Entry) => string} */
function tell(item, last) {
  if (item.told) return item.told;
  const { label } = item;
  const value = item.rest ? item.default : item.value;
  const inner = (item.items ?? []).map((each) => tell(each, last)).filter(Boolean);
  if (item.is === "key")
    return item.records && matches(last, item.records)
      ? (item.name ?? label ?? suitName(item.suit))
      : "";
  if (item.is === "grid" || item.is === "tabs") {
    const parts = item.items?.map((group) => [group.label, tell(group, last)]) ?? [];
    return parts.flatMap(([name, text]) => (text ? [`${name}: ${text}`] : [])).join(" · ");
  }
  if (!item.at?.entry.type || !(item.answered || item.rest) || item.look === "prompt")
    return inner.join(", ");
  if (item.is === "number" || item.is === "counter")
    return value || item.is === "number" ? `${label} ${value}` : "";
  if (item.is === "cards")
    return [value]
      .flat()
      .flatMap((each) => each.cards ?? each)
      .map(cardFace)
      .join(" ");
  const option = item.options?.find((/** @type {Item} */ each) => each.pressed);
  const chosen = option ? (option.name ?? option.label ?? suitName(option.suit)) : "";
  return chosen && item.look === "menu" ? `${label}: ${chosen}` : String(chosen);
}
