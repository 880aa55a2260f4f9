// Shows one frame of a replay at a time. The address names the step, so it can be shared.

import { find, onTap } from "../web/js/dom.js";

/** @param {HTMLElement} stepper */
export function startStepping(stepper) {
  const frames = [...stepper.querySelectorAll("[data-frame]")];
  const slider = find("input", HTMLInputElement, stepper);

  /** @param {number} wanted */
  function show(wanted) {
    const step = Math.min(Math.max(wanted, 1), frames.length);
    frames.forEach((frame, place) => frame.toggleAttribute("hidden", place + 1 !== step));
    slider.valueAsNumber = step;
  }

  function remember() {
    history.replaceState(null, "", `#step-${slider.value}`);
  }

  /** @param {string} hash */
  function jump(hash) {
    const step = hash.match(/^#step-(\d+)$/)?.[1];
    if (!step) return;
    show(Number(step));
    stepper.scrollIntoView();
    slider.focus({ preventScroll: true });
  }

  slider.oninput = () => show(slider.valueAsNumber);
  slider.onchange = remember;
  onTap("[data-step]", ({ dataset }) => {
    show(slider.valueAsNumber + Number(dataset.step));
    remember();
  });
  // A link to the step that the address already names fires no hashchange.
  onTap("a[href^='#step-']", (link) => jump(link.getAttribute("href") ?? ""));
  addEventListener("hashchange", () => jump(location.hash));
  show(1);
  jump(location.hash);
}
