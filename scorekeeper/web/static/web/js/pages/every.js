// What every page does.

import "../bounces.js";
import { onTap } from "../dom.js";

onTap("dialog [data-close]", (button) => button.closest("dialog")?.close());

// A tap beside a dialog closes it.
document.addEventListener("click", ({ target, clientX, clientY }) => {
  if (!(target instanceof HTMLDialogElement)) return;
  const { top, right, bottom, left } = target.getBoundingClientRect();
  if (clientY < top || clientY > bottom || clientX < left || clientX > right) target.close();
});

// The server knows only UTC, so times are shown by the phone's own clock.
function showLocalTimes() {
  for (const time of document.querySelectorAll("time[data-local]")) {
    const moment = new Date(time.getAttribute("datetime") ?? "");
    time.textContent = moment.toLocaleString(document.documentElement.lang, {
      dateStyle: "medium",
      timeStyle: "short",
    });
  }
}
document.addEventListener("scorekeeper:head", showLocalTimes);
showLocalTimes();
