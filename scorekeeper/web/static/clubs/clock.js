// A round's clock, in `<p data-clock="path">`. It counts by itself, and asks the server now and then
// for a start or extra time. Out of reach of the server, it counts on.

import { api, problemOf } from "../web/js/api.js";
import { draw, find, h } from "../web/js/dom.js";
import { onWake } from "../web/js/live.js";
import { gettext } from "../web/js/words.js";

/** @typedef {{table: number, extra_minutes: number}} ExtraTime */
/** @typedef {{round: number, ends_at: string, warns_at: string, extra: ExtraTime[]}} RoundClock */

const ASK_MS = 10_000;

const face = find("[data-clock]");
/** @type {RoundClock | null} */
let clock = null;
// How far the server's time is ahead of this device's.
let ahead = 0;

/** @param {number} milliseconds */
function digits(milliseconds) {
  const seconds = Math.ceil(milliseconds / 1000);
  return `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
}

function show() {
  if (!clock) {
    delete face.dataset.phase;
    return draw(face);
  }
  const now = Date.now() + ahead;
  const left = Date.parse(clock.ends_at) - now;
  const phase = left <= 0 ? "over" : now >= Date.parse(clock.warns_at) ? "warning" : "running";
  const words = {
    running: gettext("{time} left", { time: digits(left) }),
    warning: gettext("Only {time} left", { time: digits(left) }),
    over: gettext("Time is up: finish this hand"),
  };
  if (face.dataset.phase && face.dataset.phase !== phase) navigator.vibrate?.(300);
  face.dataset.phase = phase;
  const extra = clock.extra
    .map(({ table, extra_minutes }) => ({ table: table + 1, rest: left + extra_minutes * 60_000 }))
    .filter(({ rest }) => rest > 0)
    .map(({ table, rest }) => gettext("Table {table}: {time}", { table, time: digits(rest) }));
  draw(face, h("b", {}, words[phase]), ...extra.map((text) => h("span", {}, text)));
}

async function ask() {
  if (document.hidden) return;
  try {
    const answer = await api("GET", face.dataset.clock ?? "");
    ahead = Date.parse(answer.now) - Date.now();
    clock = answer.clock;
  } catch (error) {
    if (!problemOf(error).passing) clock = null;
  }
  show();
}

setInterval(show, 500);
setInterval(ask, ASK_MS);
onWake(ask);
document.addEventListener("scorekeeper:sent", ask);
ask();
