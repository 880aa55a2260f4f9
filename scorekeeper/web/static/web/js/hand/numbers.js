// Draws a form's numbers: their fields, and the keys that type into them.

import { callName } from "../cards.js";
import { choices } from "../controls.js";
import { h, icon } from "../dom.js";
import { gettext, points } from "../words.js";
import { fit, headed, takeBack } from "./pieces.js";
import { given } from "./slip.js";

/** @import {Child} from "../dom.js" */
/** @import {Item} from "./kit.js" */
/** @import {Slip} from "./slip.js" */
/** @import {View} from "./kit.js" */

/** @type {View} */
export function counter(control, slip) {
  const { label, most = Infinity } = control;
  const value = control.value ?? control.default ?? 0;
  /** @type {(name: string, sign: string, to: number) => HTMLElement} */
  const step = (name, sign, to) =>
    h(
      "button",
      {
        class: "square",
        "aria-label": name,
        "data-repeats": "count",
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
export function cell(control, slip, label) {
  const { key: own, value, prompt, badge } = control;
  const active = slip.focus === control && !slip.waits;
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
export function lone(control, slip) {
  const typing = slip.draft.notes.keypad === control.key;
  const field = typing && cell(control, slip, h("span", { class: "name" }, control.label));
  return headed({ label: control.label, look: "lone" }, ...numberPad(control, slip, field));
}

/** @param {Slip} slip Why Save is off, if that is for numbers that miss their total. */
export function wrongSum({ items }) {
  const wrong = items.find((item) => item.wrongSum)?.wrongSum;
  return wrong ? gettext("That makes {sum}, not {total}", wrong) : null;
}

/** @type {(control: Item, slip: Slip, field?: Child) => Child[]} */
export function numberPad(control, slip, field) {
  const { key: own, keys, value, prompt, minus = false, digits = 4 } = control;
  const { notes } = slip.draft;
  const wrong = wrongSum(slip);
  const heading =
    prompt &&
    h(
      "p",
      { class: "prompt", "aria-live": "polite" },
      fit(prompt, slip.hand),
      h(
        "span",
        { class: wrong || given(keys?.forbidden) ? "negative" : "muted" },
        wrong ?? control.remark,
      ),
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
    if (step === 1 || numbers.length <= 10 || number % (2 * step) === 0) numbers.push(number);
  /** @type {import("../controls.js").Option<number>[]} */
  const options = numbers.map((value) => {
    const label = String((value === 0 && zero) || value);
    return value === forbidden
      ? { value, label, class: "marked", name: gettext("{number}: forbidden", { number: label }) }
      : { value, label, class: value === 0 && zero ? "small" : undefined };
  });
  const value = control.value ?? (control.remembered ? control.default : null);
  const isOther = given(value) && !numbers.includes(value);
  if (other)
    options.push({ value: -1, label: isOther ? `${value}…` : gettext("Other"), class: "small" });
  const typing = { keypad: control.key, focus: control.key, text: null, screen: slip.screen.name };
  const onPick = (/** @type {number} */ value) =>
    value < 0
      ? slip.answer(control, undefined, { notes: typing, final: false })
      : slip.answer(control, value, { notes: { focus: null, text: null } });
  const label = control.prompt ?? control.label;
  return choices({ label, options, value: isOther ? -1 : value, onPick });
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
      { "data-add": worth, "data-repeats": "count", onclick: () => add(worth, [...added, worth]) },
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

const KEYS = ["1", "2", "3", "Backspace", "4", "5", "6", "-", "7", "8", "9", "0"];

/**
 * Our own keypad: a phone's covers half the form, and the iPhone's has no minus.
 * @param {{text: string | null, before: string, onType: (text: string) => unknown, minus: boolean, digits: number}} pad
 *   Until there is a `text`, a digit replaces the number from `before`, and so does one past `digits`.
 */
function keypad({ text, before, onType, minus, digits }) {
  const keys = KEYS.map((key) =>
    h(
      "button",
      {
        "data-key": key,
        "data-repeats": "digit",
        "aria-label": { Backspace: gettext("Erase a digit"), "-": gettext("Minus") }[key],
        disabled: key === "-" && !minus,
        onclick: () => onType(typed(text ?? (/\d/.test(key) ? "" : before), key, digits)),
      },
      { Backspace: icon("erase"), "-": "−" }[key] ?? key,
    ),
  );
  return h("div", { class: "keypad", role: "group", "aria-label": gettext("Keypad") }, keys);
}

/**
 * What was typed, or null if it is not yet a number.
 * @param {string | undefined} text
 */
const numberIn = (text) => (text && /\d/.test(text) ? Number(text) || 0 : null);

/** @type {(text: string, key: string, digits: number) => string} */
function typed(text, key, digits) {
  if (key === "Backspace") return text.slice(0, -1);
  const sign = text.startsWith("-") ? "-" : "";
  const number = text.slice(sign.length);
  if (key === "-") return sign ? number : `-${number}`;
  return sign + (number === "0" || number.length >= digits ? key : number + key);
}

// A laptop's own keys work the keypad that is in front.
document.addEventListener("keydown", (event) => {
  const inField =
    event.target instanceof Element && event.target.matches("input, textarea, select");
  if (inField || event.ctrlKey || event.metaKey || event.altKey || !KEYS.includes(event.key))
    return;
  const front = [...document.querySelectorAll("dialog[open]")].at(-1) ?? document;
  const key = front.querySelector(`.keypad [data-key="${event.key}"]`);
  if (key instanceof HTMLElement && key.offsetParent) key.click();
});
