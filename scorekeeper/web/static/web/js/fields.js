// A form's fields as a request body, and a refusal beside the field that caused it.
//
//   name="points.4"   nests; name="members[]" appends to a list
//   type="hidden"     holds JSON, as does the value of the button that was tapped
//   type="checkbox"   gives its value if it has one, and otherwise true or false
//   data-as           "number", "numbers" (separated by spaces), or "fragment" (the link's secret)
//
// Fields are read in order, and an empty one changes nothing. So hidden fields give the defaults.

import { toast } from "./dialogs.js";
import { fieldsAmong, h, isTick } from "./dom.js";

/** @import {Problem} from "./api.js" */
/** @import {Field} from "./dom.js" */

/** @param {string} text As people write it: "−1,5". */
const numberOf = (text) => Number(text.replace("−", "-").replace(/,$/, "").replace(",", "."));

/** @param {Field} field */
function valueOf(field) {
  const { type, value, dataset } = field;
  if (dataset.as === "fragment") return location.hash.slice(1);
  if (isTick(field)) {
    if (!field.hasAttribute("value")) return field.checked;
    if (!field.checked) return undefined;
  }
  if (value === "") return undefined;
  if (type === "hidden" || type === "radio") return JSON.parse(value);
  if (dataset.as === "numbers") return value.trim().split(/\s+/).map(numberOf);
  return type === "number" || dataset.as === "number" ? numberOf(value) : value;
}

/**
 * @param {Record<string, any>} body
 * @param {string} name
 * @param {unknown} value
 */
function put(body, name, value) {
  const path = name.replace("[]", "").split(".");
  const last = path.pop() ?? "";
  const parent = path.reduce((within, key) => (within[key] ??= {}), body);
  if (name.endsWith("[]")) (parent[last] ??= []).push(value);
  else parent[last] = value;
}

/**
 * @param {HTMLFormElement | null} form
 * @param {HTMLElement | null} button
 * @returns {Record<string, any>}
 */
export function bodyOf(form, button) {
  /** @type {Record<string, any>} */
  const body = {};
  for (const field of fieldsAmong(form?.elements ?? [])) {
    const value = field.name && !field.disabled ? valueOf(field) : undefined;
    if (value !== undefined) put(body, field.name, value);
  }
  if (button instanceof HTMLButtonElement && button.name) {
    // A button with no value takes its item out of a list.
    put(body, button.name, button.value ? JSON.parse(button.value) : null);
  }
  const withoutGaps = (/** @type {string} */ _key, /** @type {unknown} */ value) =>
    Array.isArray(value) ? value.filter((item) => item !== null) : value;
  return JSON.parse(JSON.stringify(body, withoutGaps));
}

export function clearRefusal() {
  document.querySelector("#problem")?.remove();
  for (const field of document.querySelectorAll("[aria-describedby='problem']")) {
    field.removeAttribute("aria-describedby");
    field.removeAttribute("aria-invalid");
  }
}

/**
 * The field that a path such as "players[1]" or "events[0].rules.target" names, or else the first
 * one of its group.
 * @param {HTMLFormElement} form
 * @param {string} path
 */
function fieldAt(form, path) {
  const wanted = path.replace(/^events\[\d+\]\./, "");
  const [, list, place] = wanted.match(/^(.*)\[(\d+)\]$/) ?? [];
  const group = (/** @type {string} */ name) => name.split(/[.[]/)[0];
  const fields = fieldsAmong(form.elements).filter(({ type }) => type !== "hidden");
  const named = (/** @type {string} */ name) =>
    fields.filter(({ dataset, name: own }) => name === (own || `rules.${dataset.option}`));
  return (
    named(wanted)[0] ??
    named(list)[0] ??
    named(`${list}[]`).filter((each) => !isTick(each))[Number(place)] ??
    fields.find(({ name }) => name && group(name) === group(wanted))
  );
}

/**
 * Shows a problem under the field that it names, or else by the button that was tapped.
 * @param {Problem} problem
 * @param {HTMLElement} source That button, or its form.
 */
export function showRefusal({ message, body }, source) {
  // Its dialog may have been closed, or its page redrawn, while the answer was on its way.
  if (!source.getClientRects().length) return toast(message);
  const form = source instanceof HTMLButtonElement ? source.form : source.closest("form");
  const field = form && fieldAt(form, String(body.field ?? ""));
  const notice = h("p", { id: "problem", class: "notice error", role: "alert" }, message);
  const button = [...source.querySelectorAll("button:not([type=button])")].at(-1) ?? source;
  const group = field && isTick(field) ? field.closest("fieldset") : null;
  const place = field ? (group ?? field.closest("label") ?? field) : button;
  if (place === button && button.matches(".foot > *, .dock > *, dialog *")) button.before(notice);
  else (place.closest(".items, .menu") ?? place.closest(".row, .fields") ?? place).after(notice);
  notice.closest("details")?.setAttribute("open", "");
  field?.setAttribute("aria-invalid", "true");
  field?.setAttribute("aria-describedby", "problem");
  field?.focus({ preventScroll: true });
  notice.scrollIntoView({ block: "center" });
}
