// The list on which an organiser ticks who came.

import { find, onTap } from "../web/js/dom.js";
import { gettext } from "../web/js/words.js";

/** @param {string} [which] */
const boxes = (which = "") =>
  [...document.querySelectorAll(`.roll input${which}`)].filter(
    (box) => box instanceof HTMLInputElement,
  );

function show() {
  const wanted = document.querySelector("#search")
    ? find("#search", HTMLInputElement).value.trim().toLowerCase()
    : "";
  for (const label of document.querySelectorAll(".roll label")) {
    label.toggleAttribute("hidden", !label.textContent?.toLowerCase().includes(wanted));
  }
  find("#ticked").textContent = gettext("Here: {count}", { count: boxes(":checked").length });
}

onTap("[data-tick]", (button) => {
  for (const box of boxes()) box.checked = box.matches(button.dataset.tick ?? "");
  show();
});
document.addEventListener("input", show);
// Enter in the search field must not seat the night.
document.addEventListener("keydown", (event) => {
  if (event.key === "Enter" && event.target instanceof Element && event.target.id === "search")
    event.preventDefault();
});
// Someone who is added here has just walked in.
document.addEventListener("scorekeeper:sent", (event) => {
  for (const box of boxes())
    box.checked ||= event instanceof CustomEvent && box.value === event.detail.id;
  show();
});
addEventListener("pageshow", show);
show();
