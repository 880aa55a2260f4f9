// The controls of entry forms. Each draws a value that the caller keeps, and reports taps.

import { h, icon } from "./dom.js";
import { gettext, points } from "./words.js";

/** @import {Child} from "./dom.js" */

/**
 * @template T
 * @typedef {{value: T, label: Child, name?: string, disabled?: boolean, class?: string}} Option
 *   `name` is what a screen reader says, if `label` is not plain words.
 */

/**
 * A row of buttons, of which `value` is pressed. It may be a list, to press several.
 * @template T
 * @param {{label: string, options: Option<T>[], value?: T | T[] | null, onPick: (value: T) => unknown, even?: boolean}} control
 *   `even` keeps them on one line at equal widths, cutting long names short.
 */
export function choices({ label, options, value, onPick, even }) {
  const pressed = Array.isArray(value) ? value : [value];
  const buttons = options.map((option) =>
    h(
      "button",
      {
        class: option.class,
        disabled: option.disabled,
        "aria-label": option.name,
        "aria-pressed": pressed.includes(option.value),
        onclick: () => onPick(option.value),
      },
      even && typeof option.label === "string"
        ? h("span", { class: "name" }, option.label)
        : option.label,
    ),
  );
  return h(
    "div",
    { class: even ? "choices even" : "choices", role: "group", "aria-label": label },
    buttons,
  );
}

/**
 * @param {string} label
 * @param {boolean} on
 * @param {(on: boolean) => unknown} onChange
 */
export const toggle = (label, on, onChange) =>
  h("button", { "aria-pressed": on, onclick: () => onChange(!on) }, label);

/** @param {{label: string, value: number, onChange: (value: number) => unknown, min?: number, max?: number}} control */
export function counter({ label, value, onChange, min = 0, max = Infinity }) {
  /** @type {(word: string, sign: string, to: number) => HTMLElement} */
  const step = (word, sign, to) =>
    h(
      "button",
      {
        class: "square",
        "aria-label": word,
        disabled: to < min || to > max,
        onclick: () => onChange(to),
      },
      icon(sign),
    );
  return h(
    "div",
    { class: "counter", role: "group", "aria-label": label },
    step(gettext("{label}: fewer", { label }), "minus", value - 1),
    h("output", {}, value),
    step(gettext("{label}: more", { label }), "plus", value + 1),
  );
}

/**
 * A number that the keypad types into while it is `active`. `hint` shows until something is typed.
 * @param {{label: string, text: string, active: boolean, onPick: () => unknown, hint?: string | number}} field
 */
export function numberField({ label, text, active, onPick, hint = "" }) {
  return h(
    "button",
    { class: "number-field", "data-field": label, "aria-current": active, onclick: onPick },
    h("span", { class: "name" }, label),
    h("b", { class: text ? null : "hint" }, points(text || hint)),
  );
}

/**
 * A control under a small heading.
 * @param {string} heading
 * @param {...Child} controls
 */
export const labelled = (heading, ...controls) =>
  h("div", { class: "labelled" }, h("p", { class: "eyebrow" }, heading), ...controls);
