// The controls of entry forms. Each draws a value that the caller keeps, and reports taps.

import { h } from "./dom.js";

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
 * A control under a small heading.
 * @param {string} heading
 * @param {...Child} controls
 */
export const labelled = (heading, ...controls) =>
  h("div", { class: "labelled" }, h("p", { class: "eyebrow" }, heading), ...controls);
