// Sheets that slide over the page, and short messages.

import { draw, find, h, icon } from "./dom.js";
import { gettext } from "./words.js";

/** @import {Child} from "./dom.js" */

/**
 * Shows a dialog until `done` is called or it is dismissed, which gives null.
 * @template T
 * @param {string} title
 * @param {(done: (answer: T) => void, redraw: () => void) => Child} view
 * @returns {Promise<T | null>}
 */
export function ask(title, view) {
  return new Promise((resolve) => {
    const body = h("div", { class: "stack" });
    const close = h(
      "button",
      { class: "quiet square", "data-close": true, "aria-label": gettext("Close") },
      icon("close"),
    );
    const dialog = h(
      "dialog",
      { "aria-label": title },
      h("header", {}, h("h2", {}, title), close),
      body,
    );
    const done = (/** @type {T} */ answer) => {
      resolve(answer);
      dialog.close();
    };
    const redraw = () => draw(body, view(done, redraw));
    dialog.addEventListener("close", () => {
      resolve(null);
      dialog.remove();
    });
    redraw();
    document.body.append(dialog);
    dialog.showModal();
  });
}

/**
 * One tap chooses.
 * @template T
 * @param {string} title
 * @param {{value: T, label: string, class?: string}[]} options
 * @param {Child} [explanation]
 * @returns {Promise<T | null>}
 */
export function choose(title, options, explanation) {
  return ask(title, (done) =>
    h(
      "div",
      { class: "stack" },
      explanation,
      options.map((option) =>
        h("button", { class: option.class, onclick: () => done(option.value) }, option.label),
      ),
    ),
  );
}

/** @param {string} text */
export function toast(text) {
  const message = h("p", {}, text);
  find("#toasts").replaceChildren(message);
  setTimeout(() => message.remove(), 1200 + 50 * text.length);
}
