// Shows the server's latest version of the page, keeping what the reader has typed and opened.

import { Problem, request } from "../web/js/api.js";
import { draw, find } from "../web/js/dom.js";
import { gettext } from "../web/js/words.js";

let latest = 0;

/** @param {string} path */
async function fetchPage(path) {
  return new DOMParser().parseFromString(await request("GET", path), "text/html");
}

/**
 * Fills a `<details data-load="path">` with what the server has at that path.
 * @param {HTMLElement} details
 */
export async function load(details) {
  const part = await fetchPage(details.dataset.load ?? "");
  draw(find(":scope > div", HTMLElement, details), ...part.body.childNodes);
}

/**
 * Elements are patched by position, so a field is known by its name instead.
 * @param {Element} root
 */
function fieldsIn(root) {
  const fields = [...root.querySelectorAll("input"), ...root.querySelectorAll("select")];
  /** @type {Map<string, HTMLInputElement | HTMLSelectElement>} */
  const named = new Map();
  for (const field of fields.filter((each) => each.type !== "hidden")) {
    const option = field.type === "checkbox" && field.value;
    let name = JSON.stringify([field.form?.id, field.form?.dataset.api, field.name, option]);
    while (named.has(name)) name += "+";
    named.set(name, field);
  }
  return named;
}

/**
 * @param {HTMLInputElement | HTMLSelectElement} field
 * @returns {{property: "checked" | "value", now: unknown, atFirst: unknown}}
 */
function stateOf(field) {
  if (field instanceof HTMLSelectElement) {
    const chosen = [...field.options].find((option) => option.defaultSelected) ?? field.options[0];
    return { property: "value", now: field.value, atFirst: chosen?.value };
  }
  return ["checkbox", "radio"].includes(field.type)
    ? { property: "checked", now: field.checked, atFirst: field.defaultChecked }
    : { property: "value", now: field.value, atFirst: field.defaultValue };
}

/**
 * @param {Element} shown
 * @param {Element} fresh
 * @param {Set<string>} opened
 */
function patch(shown, fresh, opened) {
  const before = new Map([...fieldsIn(shown)].map(([name, field]) => [name, stateOf(field)]));
  draw(shown, ...fresh.childNodes);
  for (const details of shown.querySelectorAll("details")) details.open = opened.has(details.id);
  for (const [name, field] of fieldsIn(shown)) {
    const [old, { property, now, atFirst }] = [before.get(name), stateOf(field)];
    const wanted = old && old.now !== old.atFirst ? old.now : atFirst;
    if (wanted !== now) Reflect.set(field, property, wanted);
  }
}

/** @param {string} selector The part of the page to redraw. */
export async function redraw(selector) {
  const turn = ++latest;
  const page = await fetchPage(location.pathname + location.search);
  const fresh = page.querySelector(selector);
  // Someone who has been logged out is sent the log-in page instead.
  if (!fresh)
    throw new Problem({
      status: 401,
      code: "unauthenticated",
      detail: gettext("You have been logged out. Reload the page to log in."),
    });
  const openedNow = () =>
    new Set([...document.querySelectorAll("details[open]")].map(({ id }) => id));
  const rows = [...page.querySelectorAll("details")].filter(
    ({ id, dataset }) => dataset.load && openedNow().has(id),
  );
  await Promise.all(rows.map(load));
  // A slow old answer must not replace a newer one.
  if (turn !== latest && selector === "#live") return;
  patch(find(selector), fresh, openedNow());
  document.dispatchEvent(new Event("clubs:drawn"));
}
