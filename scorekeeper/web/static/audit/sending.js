// Forms and dialogs that write. Each sends once at a time, and shows a refusal beside what was typed.

import { problemOf } from "../web/js/api.js";
import { ask } from "../web/js/dialogs.js";
import { find, h } from "../web/js/dom.js";
import { load, store } from "../web/js/storage.js";

/** @import {Child} from "../web/js/dom.js" */
/** @typedef {(data: FormData) => Promise<string | void>} Send It may answer with what is wrong. */

const LONGEST_NOTE = 2000;

/**
 * @param {Element | null} form With a `[role=alert]`, and its submit button last. A role may have none.
 * @param {Send} send
 */
export function onSubmit(form, send) {
  if (!(form instanceof HTMLFormElement)) return;
  let busy = false;
  form.onsubmit = async (event) => {
    event.preventDefault();
    if (busy) return;
    const alert = find("[role=alert]", HTMLElement, form);
    const button = find(":scope > button:last-of-type", HTMLButtonElement, form);
    busy = button.disabled = alert.hidden = true;
    const complaint = await send(new FormData(form)).catch((error) => problemOf(error).message);
    busy = button.disabled = false;
    Object.assign(alert, { textContent: complaint ?? "", hidden: !complaint });
  };
}

/**
 * A dialog that stays open until `send` has worked.
 * @param {{title: string, action: string, danger?: boolean, send: Send}} question
 * @param {...Child} content
 */
export function askAndSend({ title, action, danger, send }, ...content) {
  return ask(title, (done) => {
    const form = h(
      "form",
      { class: "stack" },
      ...content,
      h("p", { class: "notice error", role: "alert", hidden: true }),
      h("button", { type: "submit", class: danger ? "danger large" : "primary large" }, action),
    );
    onSubmit(form, async (data) => (await send(data)) ?? done(true));
    return form;
  });
}

/**
 * A note that outlasts a closed dialog or a locked screen, until it is sent.
 * @param {string} key
 */
export function noteDraft(key) {
  const text = () => load(`note:${key}`, "");
  return {
    text: () => text().trim(),
    clear: () => store(`note:${key}`, null),
    /** @type {(label: string, required: boolean, onType?: () => void) => HTMLElement} */
    field(label, required, onType) {
      const oninput = (/** @type {Event} */ { target }) => {
        if (!(target instanceof HTMLTextAreaElement)) return;
        store(`note:${key}`, target.value || null);
        onType?.();
      };
      return h(
        "label",
        {},
        label,
        h(
          "textarea",
          { rows: 2, maxlength: LONGEST_NOTE, required, "aria-label": label, oninput },
          text(),
        ),
      );
    },
  };
}
