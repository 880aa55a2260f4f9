// What every page does.

import "../bounces.js";
import { toast } from "../dialogs.js";
import { find, onTap } from "../dom.js";
import { forgetGame } from "../forgetting.js";
import { leave, sendMarked, showMessageLeft } from "../forms.js";
import { load, store, waitingGames } from "../storage.js";
import { gettext, localTime, namesMonths } from "../words.js";

document.addEventListener("submit", (event) => {
  const form = event.target;
  if (!(form instanceof HTMLFormElement && form.dataset.api)) return;
  event.preventDefault();
  sendMarked(form, event.submitter ?? form);
});
// A button that names a form submits it, to the button's own route.
onTap("button[data-api]:not([form])", (button) => sendMarked(null, button));

// The browser cannot point at an invalid field that is folded away.
document.addEventListener(
  "invalid",
  ({ target }) => target instanceof Element && target.closest("details")?.setAttribute("open", ""),
  { capture: true },
);

// The Back button may restore a page as it was left: busy, and out of date.
addEventListener("pageshow", ({ persisted }) => {
  if (persisted && document.querySelector("[data-busy], [data-api]")) leave();
});

onTap("[data-copy]", (button) => {
  find(button.dataset.copy ?? "", HTMLInputElement).select();
  // Plain HTTP has no navigator.clipboard.
  if (document.execCommand("copy")) toast(gettext("Copied"));
});
document.documentElement.classList.toggle("can-share", "share" in navigator);
onTap("[data-share]", ({ dataset }) =>
  // Closing the share sheet rejects, and is no fault.
  navigator.share({ url: find(dataset.share ?? "", HTMLInputElement).value }).catch(() => null),
);

/** @param {boolean} on */
function setLargeType(on) {
  store("large-type", on || null);
  document.documentElement.classList.toggle("large-type", on);
  document.querySelector("#large-type")?.setAttribute("aria-checked", String(on));
}
setLargeType(load("large-type", false));
onTap("#large-type", () => setLargeType(!load("large-type", false)));

onTap("[data-print]", () => print());

onTap("dialog [data-close]", (button) => button.closest("dialog")?.close());

// A tap beside a dialog closes it, unless that could lose what has been typed.
document.addEventListener("click", ({ target, clientX, clientY }) => {
  if (!(target instanceof HTMLDialogElement) || target.querySelector(".hand-form, input, textarea"))
    return;
  const { top, right, bottom, left } = target.getBoundingClientRect();
  if (clientY < top || clientY > bottom || clientX < left || clientX > right) target.close();
});

function showLocalTimes() {
  for (const time of document.querySelectorAll("time[data-local]")) {
    const [moment, style] = ["datetime", "data-local"].map((name) => time.getAttribute(name) ?? "");
    // A date needs no zone, so the server's words for it are better than none.
    if (namesMonths || moment.includes("T")) time.textContent = localTime(moment, style);
  }
}
document.addEventListener("scorekeeper:drawn", showLocalTimes);
showLocalTimes();
// A record's years begin at the phone's midnight.
const { timeZone } = Intl.DateTimeFormat().resolvedOptions();
document.cookie = `scorekeeper_zone=${timeZone}; path=/circles; samesite=lax`;
showMessageLeft();

const deleted = document.querySelector("[data-deleted-game]")?.getAttribute("data-deleted-game");
if (deleted) forgetGame(deleted);

// A scorer's page of the game may not be opened again, so any page sends what waits.
if (waitingGames().length)
  import("../mending/unsent.js").then(({ sendAll }) => sendAll()).catch(() => null);
