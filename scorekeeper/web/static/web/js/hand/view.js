// Draws any form. Nothing here changes its size with an answer, so no key moves under a finger.

import { callName, cardName, cardPad, playingCard, suitMark, suitName } from "../cards.js";
import { choices } from "../controls.js";
import { ask, choose } from "../dialogs.js";
import { h, icon } from "../dom.js";
import { fittedName } from "../sheet/header.js";
import { gettext, points } from "../words.js";
import { keypad, numberIn } from "./keypad.js";
import { given } from "./slip.js";

/** @import {Child} from "../dom.js" */
/** @import {Values} from "../types.js" */
/** @import {Hand, Item} from "./kit.js" */
/** @import {Slip} from "./slip.js" */
/** @typedef {(item: Item, slip: Slip) => Child} View */

/** @type {Record<string, View>} */
const VIEWS = { choice, number: lone, counter, cards, key, note, group, grid, tabs };

/** @type {(items: Item[] | undefined, slip: Slip) => Child[]} */
export const viewAll = (items = [], slip) =>
  items.map(
    (item) => item.look !== "prompt" && (item.view ? item.view() : VIEWS[item.is](item, slip)),
  );

/**
 * Words on one line. Where they do not fit, a player's name in them takes its short form.
 * @type {(words: string | number, hand: Pick<Hand, "names" | "shortNames">) => HTMLElement}
 */
export function fit(words, { names, shortNames }) {
  const text = String(words);
  const short = text
    .split(" + ")
    .map((part) => {
      const [name] = names
        .filter((each) => part.includes(each))
        .sort((one, other) => other.length - one.length);
      return name ? part.replace(name, () => shortNames[names.indexOf(name)]) : part;
    })
    .join(" + ");
  return short === text
    ? h("span", { class: "name" }, text)
    : fittedName({ name: text, short_name: short });
}

/**
 * A screen, but for its foot.
 * @param {Slip} slip
 * @param {{first?: Child, last?: Child}} [line] The top line's ends, where the screen has no title.
 */
export function screenView(slip, { first, last } = {}) {
  const { screen, focus } = slip;
  const title = fit(screen.title ?? "", slip.hand);
  const onclick = () => slip.press({ notes: { screen: screen.back } });
  const shared = focus && !screen.items.includes(focus);
  const top = [
    screen.back && h("button", { class: "title", onclick }, icon("back"), title),
    !screen.back && (screen.title ? h("h2", { class: "title" }, title) : first),
    ...viewAll(screen.tools, slip),
    last,
  ].filter(Boolean);
  return h(
    "div",
    { class: "hand-form", "data-screen": screen.name },
    top.length > 0 && h("div", { class: "top-line" }, ...top),
    ...viewAll(screen.items, slip),
    (shared || screen.pad.length > 0) &&
      h(
        "div",
        { class: screen.pad.length ? "pad shared" : "pad" },
        ...(shared ? numberPad(focus, slip) : viewAll(screen.pad, slip)),
      ),
  );
}

/**
 * What takes the place of Save: a question that holds it up, or the ways out of a screen.
 * @param {Slip} slip
 */
export function footView(slip) {
  const question = slip.controls.find(({ look, blank }) => look === "prompt" && blank);
  if (question) return h("div", { class: "question" }, choice({ ...question, look: "even" }, slip));
  const { exits } = slip.screen;
  return exits.length ? h("div", { class: "choices exits" }, ...viewAll(exits, slip)) : null;
}

/**
 * Says who deals. With `onPick`, a tap changes it.
 * @param {Hand} hand
 * @param {((dealer: number) => unknown) | null} onPick
 */
export function dealerButton(hand, onPick) {
  const { names, dealer } = hand;
  const label = fit(gettext("{name} deals", { name: names[dealer] }), hand);
  if (!onPick) return h("p", { class: "dealer muted", "data-dealer": dealer }, label);
  async function pick() {
    const seat = await choose(
      gettext("Who deals?"),
      names.map((name, value) => ({ value, label: name })),
    );
    if (seat !== null) onPick?.(seat);
  }
  return h(
    "button",
    { class: "dealer quiet", "data-dealer": dealer, onclick: pick },
    label,
    icon("down"),
  );
}

/** @type {(item: Values, ...children: Child[]) => HTMLElement} */
function headed({ label, look }, ...children) {
  const heading = label && h("p", { class: "eyebrow" }, label);
  return h("div", { class: `labelled ${look ?? ""}` }, heading, ...children);
}

/** @type {(option: Values, slip: Slip) => HTMLElement} */
const face = ({ suit, label }, { hand }) => (suit ? suitMark(suit) : fit(label, hand));

/** @type {View} */
function choice(control, slip) {
  const { label, look, options, locked, idle } = control;
  const shown = options.find((/** @type {Values} */ each) =>
    control.answered ? each.pressed : given(control.default) && each.value === control.default,
  );
  /** @param {Values | null} option */
  const onPick = (option) =>
    option &&
    slip.answer(control, option.pressed && !control.required ? undefined : option.value, {
      at: option.at,
    });
  const buttons = (/** @type {(option: Values) => unknown} */ pick) =>
    choices({
      label: label ?? options[0].label,
      options: options.map((/** @type {Values} */ option) => ({
        value: option,
        label: face(option, slip),
        name: option.name ?? (option.suit && suitName(option.suit)),
        class: option.look,
        disabled: locked || idle,
      })),
      value: shown,
      onPick: pick,
    });
  if (look === "toggle") return buttons(onPick).firstElementChild;
  if (look !== "menu") return headed(control, buttons(onPick));
  const open = () =>
    ask(label, (done) => h("div", { class: "labelled pad" }, buttons(done))).then(onPick);
  const name = shown ? `${label}: ${shown.label}` : label;
  const attributes = { class: "menu-choice", "aria-label": name, disabled: locked, onclick: open };
  return h("button", attributes, h("span", { class: "name" }, shown?.label ?? label), icon("down"));
}

/** @type {View} */
function key(item, slip) {
  const attributes = {
    class: `${item.look ?? ""} ${item.icon ? "square" : ""}`,
    "aria-label": item.name ?? (item.suit && suitName(item.suit)),
    "aria-pressed": item.pressed,
    disabled: Boolean(item.disabled),
    onclick: () => slip.press(item),
  };
  return h(
    "button",
    attributes,
    item.icon ? icon(item.icon) : item.suit ? face(item, slip) : item.label,
  );
}

/** @type {View} */
function note({ label, look, cards: shown, badge }) {
  return h(
    "div",
    { class: `note ${look ?? ""}` },
    shown &&
      h(
        "div",
        { class: "cards" },
        shown.map((/** @type {string} */ card) => playingCard(card)),
      ),
    label && h("span", {}, label),
    badge && h("span", { class: "badge warning" }, badge),
  );
}

/** @type {View} */
function group(item, slip) {
  const { items = [], label } = item;
  const attributes = { role: "group", "aria-label": label };
  if (!items.some((each) => each.is === "number"))
    return headed(item, h("div", { class: "choices", ...attributes }, ...viewAll(items, slip)));
  const cells = items.map((each) => cell(each, slip, fit(each.label, slip.hand)));
  const layout = items.length === 3 || items.length > 4 ? "fields three" : "fields";
  return headed(item, h("div", { class: layout, ...attributes }, cells));
}

/** @type {View} */
function grid({ items = [] }, slip) {
  const { names } = slip.hand;
  const seatOf = (/** @type {Item} */ { at }) => at.entry.seat ?? at.path.at(-1);
  const line = (/** @type {Item} */ { label, items: numbers = [] }) =>
    h(
      "tr",
      {},
      h("th", { scope: "row" }, label),
      [...numbers]
        .sort((one, other) => seatOf(one) - seatOf(other))
        .map((each) => h("td", {}, cell(each, slip))),
    );
  const heads = names.map((name) => h("th", { scope: "col" }, fit(name, slip.hand)));
  return h(
    "table",
    { class: "tally" },
    h("thead", {}, h("tr", {}, h("td"), heads)),
    h("tbody", {}, items.map(line)),
  );
}

/** @type {View} */
function tabs(item, slip) {
  const { items = [], label } = item;
  const isFlat = (/** @type {Item} */ page) => page.items?.every((each) => each.is === "number");
  const options = items.map((page, value) => ({
    value,
    label: [
      fit(page.label, slip.hand),
      slip.ending && !isFlat(page) && slip.isAnswered(page) && icon("check"),
    ],
  }));
  const onPick = (/** @type {number} */ tab) =>
    slip.press({ notes: { tab, focus: null, text: null } });
  const page = items[slip.tab(item)];
  return h(
    "div",
    { class: "hand-form" },
    items.length > 1 &&
      choices({ label, options, value: slip.tab(item), onPick, even: items.length < 4 }),
    ...(isFlat(page) ? [group({ ...page, look: "bare" }, slip)] : viewAll(page.items, slip)),
  );
}

/** @type {View} */
function counter(control, slip) {
  const { label, most = Infinity } = control;
  const value = control.value ?? control.default ?? 0;
  /** @type {(name: string, sign: string, to: number) => HTMLElement} */
  const step = (name, sign, to) =>
    h(
      "button",
      {
        class: "square",
        "aria-label": name,
        "data-repeats": true,
        disabled: to < 0 || to > most,
        onclick: () => slip.answer(control, to),
      },
      icon(sign),
    );
  return h(
    "div",
    { class: "counter", role: "group", "aria-label": label },
    h("small", {}, label),
    step(gettext("{label}: fewer", { label }), "minus", value - 1),
    h("output", {}, value),
    step(gettext("{label}: more", { label }), "plus", value + 1),
  );
}

/**
 * A number that the keys type into while it has the focus.
 * @type {(control: Item, slip: Slip, label?: Child) => HTMLElement}
 */
function cell(control, slip, label) {
  const { key: own, value, prompt, badge } = control;
  const active = slip.focus === control;
  const number = (active && slip.draft.notes.text) || (value ?? control.default ?? "");
  const text = number === 0 && control.zero_is_absent ? "–" : points(number);
  const away = slip.screen.pad.length && slip.draft.notes.focus === own;
  return h(
    "button",
    {
      class: "number-field",
      "data-field": control.label,
      "aria-label": label ? null : [prompt, text].filter(Boolean).join(": "),
      "aria-current": active,
      disabled: control.locked || control.idle,
      onclick: () => slip.press({ notes: { focus: away ? null : own, text: null, keypad: null } }),
    },
    label,
    badge && h("small", {}, badge),
    h("b", { class: given(value) || control.remembered ? null : "hint" }, text),
  );
}

/**
 * A number with no field of its own: its keys show the answer.
 * @type {View}
 */
function lone(control, slip) {
  const typing = slip.draft.notes.keypad === control.key;
  const field = typing && cell(control, slip, h("span", { class: "name" }, control.label));
  return headed({ label: control.label, look: "lone" }, ...numberPad(control, slip, field));
}

/** @type {(control: Item, slip: Slip, field?: Child) => Child[]} */
function numberPad(control, slip, field) {
  const { key: own, keys, value, prompt, minus = false, digits = 4 } = control;
  const { notes } = slip.draft;
  const wrong = slip.items.find((item) => item.wrongSum)?.wrongSum;
  const remark = wrong ? gettext("That makes {sum}, not {total}", wrong) : control.remark;
  const heading =
    prompt &&
    h(
      "p",
      { class: "prompt", "aria-live": "polite" },
      h("b", { class: "name" }, prompt),
      h("span", { class: wrong || given(keys?.forbidden) ? "negative" : "muted" }, remark),
    );
  if (keys && notes.keypad !== own) return [heading, likely(control, slip)];
  const onType = (/** @type {string} */ text) =>
    slip.answer(control, numberIn(text) ?? undefined, {
      notes: { focus: own, text, added: { ...notes.added, [own]: [] } },
      final: false,
    });
  const done = () =>
    slip.answer(control, value, { notes: { keypad: null, focus: null, text: null } });
  const text = (notes.focus === own ? notes.text : null) ?? null;
  return [
    keys &&
      h(
        "div",
        { class: "fields" },
        field || heading,
        h("button", { class: "primary", onclick: done }, gettext("Done")),
      ),
    control.adder && adder(control, slip),
    keypad({ text, before: String(value ?? ""), minus, digits, onType }),
  ];
}

/** @type {View} */
function likely(control, slip) {
  const { first, last, step = 1, most = Infinity, other, zero, forbidden } = control.keys;
  const numbers = [];
  // Far above the first, tables go up in larger steps.
  for (let number = first; number <= last && numbers.length < most; number += step)
    if (step === 1 || numbers.length < 10 || number % (2 * step) === 0) numbers.push(number);
  /** @type {import("../controls.js").Option<number>[]} */
  const options = numbers.map((value) => {
    const label = String((value === 0 && zero) || value);
    return value === forbidden
      ? { value, label, class: "marked", name: gettext("{number}: forbidden", { number: label }) }
      : { value, label, class: value === 0 && zero ? "small" : undefined };
  });
  if (other) options.push({ value: -1, label: gettext("Other"), class: "small" });
  const typing = { keypad: control.key, focus: control.key, text: null, screen: slip.screen.name };
  const onPick = (/** @type {number} */ value) =>
    value < 0
      ? slip.answer(control, undefined, { notes: typing, final: false })
      : slip.answer(control, value, { notes: { focus: null, text: null } });
  const value = control.value ?? (control.remembered ? control.default : null);
  return choices({ label: control.prompt ?? control.label, options, value, onPick });
}

/**
 * Adds cards one tap at a time to whatever the field shows, typed or recorded.
 * @type {View}
 */
function adder(control, slip) {
  const { key: own } = control;
  const all = slip.draft.notes.added ?? {};
  /** @type {number[]} */
  const added = all[own] ?? [];
  /** @type {(change: number, tapped: number[]) => unknown} */
  const add = (change, tapped) =>
    slip.answer(control, (control.value ?? control.default ?? 0) + change, {
      notes: { focus: own, text: null, added: { ...all, [own]: tapped } },
      final: false,
    });
  const addend = (/** @type {{points: number, ranks: string[]}} */ { points: worth, ranks }) => {
    const [names, times] = [ranks.map(callName), added.filter((each) => each === worth).length];
    return h(
      "button",
      { "data-add": worth, "data-repeats": true, onclick: () => add(worth, [...added, worth]) },
      h("b", {}, `+${worth}`),
      " ",
      h("small", {}, names.length > 2 ? `${names[0]}–${names.at(-1)}` : names.join(", ")),
      times > 0 && h("span", { class: "times" }, ` ×${times}`),
    );
  };
  const back = takeBack(added.length > 0, () => add(-added[added.length - 1], added.slice(0, -1)));
  return h(
    "div",
    { class: "adder", role: "group", "aria-label": gettext("Add up the cards") },
    control.adder.map(addend),
    back,
  );
}

/** @type {(possible: boolean, onclick: () => unknown) => HTMLElement} */
export const takeBack = (possible, onclick) =>
  h(
    "button",
    {
      class: "square",
      "aria-label": gettext("Take back a card"),
      "data-repeats": true,
      disabled: !possible,
      onclick,
    },
    icon("undo"),
  );

/**
 * Lays a card in the first free place.
 * @type {(control: Item, slip: Slip, card: string) => unknown}
 */
export function lay(control, slip, card) {
  if (control.single) return slip.answer(control, card);
  const laid = [...(control.value ?? [])];
  laid[laid.includes(null) ? laid.indexOf(null) : laid.length] = card;
  return slip.answer(control, laid);
}

/**
 * The cards chosen so far: in places that a tap empties, or else in one line.
 * @type {View}
 */
export function laidCards(control, slip) {
  /** @type {(string | null)[]} */
  const laid = control.value ?? [];
  const without = (/** @type {number} */ place) => {
    const left = laid.map((card, at) => (at === place ? null : card));
    while (left.at(-1) === null) left.pop();
    return slip.answer(control, left.length ? left : undefined, { final: false });
  };
  if (!control.most || control.in_line) {
    const line = h(
      "div",
      { class: "cards", tabindex: 0 },
      h(
        "div",
        {},
        laid.map((card) => playingCard(card)),
      ),
    );
    return h(
      "div",
      { class: "card-line" },
      line,
      takeBack(laid.length > 0, () => without(laid.length - 1)),
    );
  }
  const free = [...laid, null].indexOf(null);
  const slot = (/** @type {unknown} */ _, /** @type {number} */ place) => {
    const card = laid[place] ?? null;
    const name = card && gettext("Take back {card}", { card: cardName(card) });
    return h(
      "li",
      { "aria-current": place === free },
      h(
        "button",
        {
          class: "quiet",
          "aria-label": name || gettext("Card {number}", { number: place + 1 }),
          disabled: !card,
          onclick: () => without(place),
        },
        playingCard(card),
      ),
      fit(control.captions?.[place] ?? control.slots?.[place] ?? place + 1, slip.hand),
    );
  };
  return h("ol", { class: "slots" }, Array.from({ length: control.most }, slot));
}

/** @type {View} */
function cards(control, slip) {
  const { pack, value, single, most } = control;
  /** @type {string[]} */
  const laid = [value ?? []].flat().filter(Boolean);
  const gone = [...(control.gone ?? []), ...(single ? [] : laid)];
  const shut = control.locked || (!single && laid.length >= most);
  const pad = cardPad({
    pack,
    gone: shut ? pack : gone,
    chosen: single ? laid : [],
    onPick: (card) => lay(control, slip, card),
  });
  // A question about a card lies over the pad, which keeps its room.
  const over = viewAll(control.items, slip).filter(Boolean);
  return headed(
    control,
    !single && laidCards(control, slip),
    h(
      "div",
      { class: `pack pack-${pack.length}` },
      pad,
      over.length > 0 && h("div", { class: "hand-form" }, ...over),
    ),
  );
}
