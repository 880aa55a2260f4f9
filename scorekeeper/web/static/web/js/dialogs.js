// Sheets that slide over the page, and short messages.

import { draw, find, h, icon, watchScrolling } from "./dom.js";
import { gettext } from "./words.js";

/** @import {Child} from "./dom.js" */

/**
 * Shows a dialog until `done` is called or it is dismissed, which gives null.
 * @template T
 * @param {string} title
 * @param {(done: (answer: T) => void, redraw: () => void) => Child} view
 * @param {string} [reason] Why it has opened. It stays in sight, in the title's place.
 * @returns {Promise<T | null>}
 */
export function ask(title, view, reason) {
  return new Promise((resolve) => {
    const body = h("div", { class: "stack" });
    const close = h(
      "button",
      { class: "quiet square", "data-close": true, "aria-label": gettext("Close") },
      icon("close"),
    );
    const why = reason && h("p", { class: "notice warning", tabindex: 0 }, reason);
    const head = h("header", {}, h("h2", { class: why ? "unseen" : null }, title), why, close);
    const dialog = h("dialog", { "aria-label": title }, head, body);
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
    watchEnds(dialog, head, body);
  });
}

/**
 * A reason heightens the head, and a refusal the foot. What scrolls between them must know how much.
 * @type {(dialog: HTMLElement, head: HTMLElement, body: HTMLElement) => void}
 */
function watchEnds(dialog, head, body) {
  function measure() {
    dialog.style.setProperty("--head", `${head.clientHeight}px`);
    dialog.style.setProperty(
      "--foot",
      `${body.querySelector(".dialog-foot")?.clientHeight ?? 0}px`,
    );
  }
  measure();
  new ResizeObserver(measure).observe(body);
  watchScrolling(dialog, () => [dialog, body])();
}

/**
 * The buttons that end a dialog, or a card that asks something. They stay in sight while what is
 * above them scrolls.
 * @param {...Child} buttons
 */
export const dialogFoot = (...buttons) => h("div", { class: "dialog-foot" }, ...buttons);

/**
 * One tap chooses.
 * @template T
 * @param {string} title
 * @param {{value: T, label: string, class?: string}[]} options
 * @param {Child} [explanation]
 * @returns {Promise<T | null>}
 */
export function choose(title, options, explanation) {
  return ask(title, (done) => {
    const buttons = options.map((option) =>
      h("button", { class: option.class, onclick: () => done(option.value) }, option.label),
    );
    // A list of players would leave nothing else in sight.
    return [explanation, explanation && buttons.length < 4 ? dialogFoot(buttons) : buttons].flat();
  });
}

/** @param {string} text */
export function toast(text) {
  const message = h("p", {}, text);
  find("#toasts").replaceChildren(message);
  setTimeout(() => message.remove(), 1200 + 50 * text.length);
}
