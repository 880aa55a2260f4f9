// A row's own page: its replay, its versions and its disputes.

import { find, onTap, pageData } from "../../web/js/dom.js";
import { askRow } from "../../web/js/hand/rows.js";
import { gettext } from "../../web/js/words.js";
import { review, strikeOut } from "../review.js";
import { decide } from "../talk.js";

const [game, row] = [pageData("game"), pageData("row")];
const disputeOf = (/** @type {Element} */ button) =>
  button.closest("[data-dispute]")?.getAttribute("data-dispute") ?? "";

const stepper = document.getElementById("stepper");
if (stepper) startStepping(stepper);

onTap("[data-audit=strike]", () => strikeOut(game, row));

onTap("[data-audit=restore]", ({ dataset }) => {
  const number = Number(dataset.version);
  const { entries } = pageData("versions")[number - 1];
  review(
    game,
    { type: "revision", of: row.id, entries },
    { title: gettext("Go back to version {number}", { number }) },
  );
});

onTap("[data-audit=decide]", (button) =>
  decide(game, disputeOf(button), button.dataset.outcome ?? ""),
);

/** @type {import("../../web/js/types.js").Entry | null} Kept, so that closing the preview loses no points. */
let typed = null;

onTap("[data-audit=rule]", async (button) => {
  const ruling = await askRow(game, { ...typed, type: "ruling", dispute: disputeOf(button) });
  if (!ruling) return;
  typed = ruling;
  review(game, ruling, { title: gettext("A ruling on row {number}", { number: row.number }) });
});

/**
 * Shows one frame of a replay at a time. The address names the step, so it can be shared.
 * @param {HTMLElement} stepper
 */
function startStepping(stepper) {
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
