// Our own keypad: a phone's covers half the form, and the iPhone's has no minus.

import { h, icon } from "../dom.js";
import { gettext } from "../words.js";

const KEYS = ["1", "2", "3", "Backspace", "4", "5", "6", "-", "7", "8", "9", "0"];

/**
 * @param {{text: string | null, before: string, onType: (text: string) => unknown, minus: boolean, digits: number}} pad
 *   Until there is a `text`, a digit replaces the number from `before`, and so does one past `digits`.
 */
export function keypad({ text, before, onType, minus, digits }) {
  const keys = KEYS.map((key) =>
    h(
      "button",
      {
        "data-key": key,
        "data-repeats": true,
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
export const numberIn = (text) => (text && /\d/.test(text) ? Number(text) || 0 : null);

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
