// Keeps `<div id="live" data-watch="paths">` up to date. It polls the API's documents, which cost
// little while they stay the same, and redraws only when one has changed. Streams would not do: a
// browser allows six, and a night has more tables than that.

import { api, problemOf } from "../web/js/api.js";
import { find } from "../web/js/dom.js";
import { onWake } from "../web/js/live.js";
import { load, redraw } from "./redraw.js";

const PAUSE_MS = 2000;

let seen = "";
let timer = 0;

/** @param {unknown} [error] */
function report(error) {
  const notice = find("#trouble");
  notice.hidden = !error;
  notice.textContent = error ? problemOf(error).message : "";
}

async function look() {
  const paths = document.getElementById("live")?.dataset.watch;
  if (!paths || document.hidden) return;
  try {
    const now = JSON.stringify(await Promise.all(paths.split(" ").map((path) => api("GET", path))));
    if (now !== seen) await redraw("#live");
    seen = now;
    report();
  } catch (error) {
    report(error);
  }
  lookAfter(PAUSE_MS);
}

/** @param {number} pause */
function lookAfter(pause) {
  clearTimeout(timer);
  timer = setTimeout(look, pause);
}

document.addEventListener(
  "toggle",
  ({ target }) => {
    if (target instanceof HTMLDetailsElement && target.open && target.dataset.load)
      load(target).catch(report);
  },
  { capture: true },
);
document.addEventListener("clubs:sent", () => lookAfter(PAUSE_MS));
onWake(() => lookAfter(0));
lookAfter(PAUSE_MS / 2);
