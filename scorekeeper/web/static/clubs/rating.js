// The chart on a member's record.

import { draw, find } from "../web/js/dom.js";
import { chart } from "../web/js/sheet/chart.js";
import { gettext } from "../web/js/words.js";

function drawRating() {
  const part = find("[data-ratings]");
  // Everyone begins at 0.
  const values = [0, ...JSON.parse(part.dataset.ratings ?? "[]")];
  draw(part, chart([{ name: gettext("Rating"), values }], gettext("The rating after each game")));
}

document.addEventListener("scorekeeper:drawn", drawRating);
drawRating();
