// Nobody scrolls a TV, so a long table is shown a screen at a time.

import { stayAwake } from "../web/js/offline.js";

const SCREEN_MS = 12_000;

let turn = 0;

function show() {
  const screens = document.querySelectorAll(".screen");
  screens.forEach((screen, place) =>
    screen.toggleAttribute("hidden", place !== turn % screens.length),
  );
}

setInterval(() => {
  turn += 1;
  show();
}, SCREEN_MS);
document.addEventListener("scorekeeper:drawn", show);
stayAwake();
