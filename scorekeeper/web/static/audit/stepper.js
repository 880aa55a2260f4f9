// Shows one frame of a replay at a time. The address names the step, so it can be shared.

import { find, onTap } from "../web/js/dom.js";

let step = 1;

/** A live page may gain or lose its replay, so it is looked for each time. */
function show(wanted = step) {
  const stepper = document.getElementById("stepper");
  if (!stepper) return;
  const frames = [...stepper.querySelectorAll("[data-frame]")];
  step = Math.min(Math.max(wanted, 1), frames.length);
  frames.forEach((frame, place) => frame.toggleAttribute("hidden", place + 1 !== step));
  const slider = find("input", HTMLInputElement, stepper);
  slider.valueAsNumber = step;
  slider.oninput = () => show(slider.valueAsNumber);
  slider.onchange = remember;
}

function remember() {
  history.replaceState(null, "", `#step-${step}`);
}

/** @param {string} hash */
function jump(hash) {
  const [wanted, stepper] = [hash.match(/^#step-(\d+)$/)?.[1], document.getElementById("stepper")];
  if (!wanted || !stepper) return;
  show(Number(wanted));
  stepper.scrollIntoView();
  find("input", HTMLInputElement, stepper).focus({ preventScroll: true });
}

export function startStepping() {
  onTap("#stepper [data-step]", ({ dataset }) => {
    show(step + Number(dataset.step));
    remember();
  });
  // A link to the step that the address already names fires no hashchange.
  onTap("a[href^='#step-']", (link) => jump(link.getAttribute("href") ?? ""));
  addEventListener("hashchange", () => jump(location.hash));
  document.addEventListener("scorekeeper:drawn", () => show());
  show();
  jump(location.hash);
}
