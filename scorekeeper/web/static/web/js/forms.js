// The one way to send a form: once at a time, with a refusal shown by the field that caused it.
//
// A script calls `send`, `onSubmit` or `askAndSend`. A form or a lone button needs no script if it
// is marked with these; a button's marks come before its form's:
//
//   data-api="PATCH /nights/…"   the request; fields.js makes its body
//   data-confirm="Sure?"         asks first. "{into}" is the option chosen in the list of that name,
//                                or else the form's `data-into`
//   data-then="/clubs/{id}"      where to go, with values from the answer; or "reload".
//                                Without it, `#content` is redrawn in place
//   data-done="Saved"            what to say when it has worked
//
// An answer's `notices` are shown until they have been read. If the server refuses a `duplicate`,
// the reader is asked, and if it refuses a `stale` change, the page is brought up to date.
//
// A marked form gets `scorekeeper:sending`, whose detail is the body, and the document then gets
// `scorekeeper:sent`, whose detail is the answer.

import { once, Problem, problemOf } from "./api.js";
import { ask, choose, dialogFoot, toast } from "./dialogs.js";
import { h } from "./dom.js";
import { bodyOf, clearRefusal, showRefusal } from "./fields.js";
import { redraw } from "./live.js";
import { load, store } from "./storage.js";
import { fill, gettext } from "./words.js";

/** @import {Child} from "./dom.js" */
/** @typedef {(data: FormData) => Promise<unknown>} Work */

const MESSAGE = "message-for-next-page";

/**
 * What the page itself finds wrong, to be thrown from the work of a `send`.
 * @param {string} detail
 * @param {string} [field] The name of the field at fault.
 */
export const refusal = (detail, field) =>
  new Problem({ status: 400, code: "malformed", detail, field });

/**
 * Does `work`, unless the page or dialog that holds `source` is still busy with an earlier tap.
 * @param {HTMLElement} source The button that was tapped, or its form.
 * @param {() => Promise<unknown>} work
 */
export async function send(source, work) {
  const scope = source.closest("dialog") ?? document.body;
  if (scope.hasAttribute("data-busy")) return;
  scope.toggleAttribute("data-busy", true);
  clearRefusal();
  try {
    await work();
  } catch (error) {
    showRefusal(problemOf(error), source);
  } finally {
    scope.removeAttribute("data-busy");
  }
}

/**
 * @param {HTMLElement | null} form Null on the page of a role that has no such form.
 * @param {Work} work
 */
export function onSubmit(form, work) {
  if (!(form instanceof HTMLFormElement)) return;
  form.onsubmit = (event) => {
    event.preventDefault();
    send(form, () => work(new FormData(form)));
  };
}

/**
 * A dialog that stays open until `work` has succeeded.
 * @param {{title: string, action: string, danger?: boolean, work: Work}} question
 * @param {...Child} content
 */
export function askAndSend({ title, action, danger, work }, ...content) {
  return ask(title, (done) => {
    const form = h(
      "form",
      { class: "stack" },
      ...content,
      dialogFoot(
        h("button", { type: "submit", class: danger ? "danger large" : "primary large" }, action),
      ),
    );
    onSubmit(form, (data) => work(data).then(() => done(true)));
    return form;
  });
}

/**
 * Goes to another page, or loads this one again. The promise never settles, so the page stays
 * busy while the browser leaves it, and a second tap does nothing.
 * @param {{to?: string, replace?: boolean, message?: string}} [where]
 *   `replace` keeps this page out of the Back button. The next page shows `message`.
 * @returns {Promise<never>}
 */
export function leave({ to, replace, message } = {}) {
  document.body.toggleAttribute("data-busy", true);
  store(MESSAGE, message ?? null);
  /* eslint-disable no-restricted-properties */
  if (!to) location.reload();
  else if (replace) location.replace(to);
  else location.assign(to);
  /* eslint-enable no-restricted-properties */
  return new Promise(() => {});
}

/**
 * A game's page may be an old copy, so it gives way to the server's word that the game is gone.
 * @param {string} id
 * @param {Problem} problem From any request about that game.
 */
export async function leaveIfGone(id, { body }) {
  if (body.deleted_game || body.replaced_by)
    await leave({ to: `/games/${body.replaced_by ?? id}`, replace: true });
}

export function showMessageLeft() {
  const message = load(MESSAGE, "");
  if (!message) return;
  store(MESSAGE, null);
  toast(message);
}

/**
 * Sends a form or a lone button as its marks say.
 * @param {HTMLFormElement | null} form
 * @param {HTMLElement} button The form itself, if no button was tapped.
 */
export function sendMarked(form, button) {
  const { api: route = "", confirm, then, done } = { ...form?.dataset, ...button.dataset };
  const [method, path] = route.split(" ");
  return send(button, async () => {
    const body = bodyOf(form, button);
    form?.dispatchEvent(new CustomEvent("scorekeeper:sending", { detail: body }));
    if (confirm && !(await confirmed(fill(confirm, chosenIn(form)), button))) return;
    let answer;
    try {
      answer = await once(method, path, method === "DELETE" ? undefined : body);
    } catch (error) {
      const { code, message, body: problem } = problemOf(error);
      if (code === "stale") await redraw("#content");
      if (!problem.duplicate) throw error;
      if (!(await confirmed(message, button))) return;
      answer = await once(method, path, { ...body, refuse_duplicate: false });
    }
    if (answer?.notices?.length) await tell(answer.notices);
    if (then) await leave({ to: then === "reload" ? "" : fill(then, answer), message: done });
    form?.reset();
    if (done) toast(done);
    // It has been saved, so a failure from here on must not look like the form's.
    await redraw("#content").catch((error) => toast(problemOf(error).message));
    document.dispatchEvent(new CustomEvent("scorekeeper:sent", { detail: answer }));
  });
}

/** @param {HTMLFormElement | null} form */
function chosenIn(form) {
  const lists = [...(form?.querySelectorAll("select") ?? [])];
  const chosen = lists.map((list) => [list.name, list.selectedOptions[0]?.text]);
  return { ...form?.dataset, ...Object.fromEntries(chosen) };
}

/** @param {string[]} notices */
export function tell(notices) {
  const options = [{ value: true, label: gettext("Got it"), class: "primary" }];
  const words = notices.map((notice) => h("p", {}, notice));
  return choose(gettext("Saved, but note"), options, h("div", { class: "stack" }, words));
}

/**
 * @param {string} question
 * @param {HTMLElement} button
 */
function confirmed(question, button) {
  const label = button.getAttribute("aria-label") ?? button.textContent?.trim() ?? "";
  const options = [
    { value: true, label, class: button.matches(".danger") ? "danger" : "primary" },
    { value: false, label: gettext("Cancel") },
  ];
  return choose(gettext("Are you sure?"), options, h("p", {}, question));
}
