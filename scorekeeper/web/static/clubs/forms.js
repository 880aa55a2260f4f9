// Sends forms and lone buttons to the REST API, as their attributes say.
//
//   data-api="PATCH /nights/…"   the request; fields.js makes its body
//   data-confirm="Sure?"         asks first
//   data-then="/clubs/{id}"      where to go, with values from the answer; or "reload"
//   data-done="Saved"            what to say, if it stays; the page is then redrawn in place
//
// A button's attributes come before its form's. The form gets `clubs:sending`, whose detail is the
// body, and the document gets `clubs:sent`, whose detail is the answer.

import { api, problemOf } from "../web/js/api.js";
import { choose, toast } from "../web/js/dialogs.js";
import { h, onTap } from "../web/js/dom.js";
import { uuid } from "../web/js/uuid.js";
import { gettext } from "../web/js/words.js";
import { bodyOf, clearProblem, showProblem } from "./fields.js";
import { redraw } from "./redraw.js";

/** The idempotency key of each request that has not yet succeeded. @type {Map<string, string>} */
const keys = new Map();
let busy = false;

/** @param {boolean} now */
function setBusy(now) {
  busy = now;
  document.body.toggleAttribute("data-busy", now);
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

/**
 * @param {HTMLFormElement | null} form
 * @param {HTMLElement} button
 */
async function send(form, button) {
  if (busy) return;
  const { api: route = "", confirm, then, done } = { ...form?.dataset, ...button.dataset };
  const [method, path] = route.split(" ");
  const body = bodyOf(form, button);
  form?.dispatchEvent(new CustomEvent("clubs:sending", { detail: body }));
  if (confirm && !(await confirmed(confirm, button))) return;
  setBusy(true);
  clearProblem();
  const attempt = route + JSON.stringify(body);
  const key = keys.get(attempt) ?? uuid();
  keys.set(attempt, key);
  try {
    const answer = await api(method, path, method === "DELETE" ? undefined : body, {
      "Idempotency-Key": key,
    });
    keys.delete(attempt);
    // The page stays busy while it is left, so that a second tap does nothing.
    if (then === "reload") return location.reload();
    if (then) return location.assign(then.replace(/\{(\w+)\}/g, (_, name) => answer[name]));
    form?.reset();
    if (done) toast(done);
    await redraw("#content").catch((error) => toast(problemOf(error).message));
    document.dispatchEvent(new CustomEvent("clubs:sent", { detail: answer }));
  } catch (error) {
    showProblem(problemOf(error), form, button);
  }
  setBusy(false);
}

document.addEventListener("submit", (event) => {
  const form = event.target;
  if (!(form instanceof HTMLFormElement && form.dataset.api)) return;
  event.preventDefault();
  send(form, event.submitter ?? form);
});
onTap("button[data-api]", (button) => send(null, button));

// The browser cannot point at an invalid field that is folded away.
document.addEventListener(
  "invalid",
  ({ target }) => target instanceof Element && target.closest("details")?.setAttribute("open", ""),
  { capture: true },
);

// The Back button may restore a page as it was left: busy, and out of date.
addEventListener("pageshow", (event) => event.persisted && location.reload());
