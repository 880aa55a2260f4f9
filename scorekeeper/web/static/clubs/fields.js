// A form's fields as a request body, and a refusal beside the field that caused it.
//
//   name="points.4"   nests; name="members[]" appends to a list
//   type="hidden"     holds JSON, as does the value of the button that was tapped
//   type="checkbox"   gives its value if it has one, and otherwise true or false
//   data-as           "number", "numbers" (separated by spaces), or "fragment" (the link's secret)
//
// Fields are read in order, and an empty one changes nothing. So hidden fields give the defaults.

import { h } from "../web/js/dom.js";

/** @import {Problem} from "../web/js/api.js" */
/** @typedef {HTMLInputElement | HTMLSelectElement} Field */

/** @param {string} text As people write it: "−1,5". */
const numberOf = (text) => Number(text.replace("−", "-").replace(/,$/, "").replace(",", "."));

/** @param {HTMLFormElement} form */
export const fieldsOf = (form) =>
  [...form.elements].filter(
    (each) => each instanceof HTMLInputElement || each instanceof HTMLSelectElement,
  );

/** @param {Field} field */
function valueOf(field) {
  const { type, value, dataset } = field;
  if (dataset.as === "fragment") return location.hash.slice(1);
  if (field instanceof HTMLInputElement && ["checkbox", "radio"].includes(type)) {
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
  for (const field of form ? fieldsOf(form) : []) {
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

export function clearProblem() {
  document.querySelector("#problem")?.remove();
  for (const field of document.querySelectorAll("[aria-describedby='problem']")) {
    field.removeAttribute("aria-describedby");
    field.removeAttribute("aria-invalid");
  }
}

/**
 * @param {Problem} problem
 * @param {HTMLFormElement | null} form
 * @param {HTMLElement} button Where to show a problem that names no field.
 */
export function showProblem(problem, form, button) {
  const path = String(problem.body.field ?? "");
  const name = path.split(/[.[]/)[0];
  const visible = (form ? fieldsOf(form) : []).filter((each) => each.type !== "hidden");
  const field =
    visible.find(
      (each) => (path && each.name === path) || `rules.${each.dataset.option}` === path,
    ) ?? visible.find((each) => name && each.name.split(/[.[]/)[0] === name);
  // A message for programs begins with the field's path, which its place on the page now tells.
  const words =
    field && problem.message.startsWith(`${path}: `)
      ? problem.message.slice(path.length + 2)
      : problem.message;
  const notice = h(
    "p",
    { id: "problem", class: "notice error", role: "alert" },
    words[0].toUpperCase() + words.slice(1),
  );
  const place = field ? (field.closest("fieldset") ?? field.closest("label")) : button;
  if (place?.matches(".foot > *")) place.before(notice);
  else (place?.closest(".items, .menu") ?? place?.closest(".row, .fields") ?? place)?.after(notice);
  notice.closest("details")?.setAttribute("open", "");
  field?.setAttribute("aria-invalid", "true");
  field?.setAttribute("aria-describedby", "problem");
  field?.focus({ preventScroll: true });
  notice.scrollIntoView({ block: "center" });
}
