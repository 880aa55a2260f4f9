// Scripts hold no wording. Templates leave it on the page, translated, with the `word` tag.

import { find } from "./dom.js";

/**
 * @param {string} key
 * @param {Record<string, string | number>} [values] What to put for each `{name}`.
 */
export function say(key, values = {}) {
  const text = find(`[data-word="${key}"]`, HTMLTemplateElement).content.textContent ?? "";
  return text.replace(/\{(\w+)\}/g, (_, name) => String(values[name]));
}

/** @param {number | string} value */
export const points = (value) => String(value).replace("-", "−");

/** @param {number} value */
export const signed = (value) => (value > 0 ? `+${value}` : points(value));

/** @param {import("./types.js").Game} game */
export const sideNames = (game) =>
  game.sides.map((seats) => seats.map((seat) => game.players[seat].name).join(" + "));
