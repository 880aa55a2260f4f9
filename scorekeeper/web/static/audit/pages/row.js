// A row's own page: its replay, its versions and its disputes.

import { onTap, pageData } from "../../web/js/dom.js";
import { loadForm } from "../../web/js/hand/kit.js";
import { askRow, playedBy } from "../../web/js/hand/rows.js";
import { gettext } from "../../web/js/words.js";
import { review, strikeOut } from "../review.js";
import { startStepping } from "../stepper.js";
import { decide } from "../talk.js";

// The page is live, so each tap takes the game and the row as they are shown then.
const [game, row] = [() => pageData("game"), () => pageData("row")];
const disputeOf = (/** @type {Element} */ button) =>
  button.closest("[data-dispute]")?.getAttribute("data-dispute") ?? "";

startStepping();

onTap("[data-audit=strike]", () => strikeOut(game(), row()));

onTap("[data-audit=restore]", ({ dataset }) => {
  const number = Number(dataset.version);
  const { entries } = pageData("versions")[number - 1];
  review(
    game(),
    { type: "revision", of: row().id, entries },
    { title: gettext("Go back to version {number}", { number }) },
  );
});

onTap("[data-audit=decide]", (button) =>
  decide(game(), disputeOf(button), button.dataset.outcome ?? ""),
);

/** @type {import("../../web/js/types.js").Entry | null} Kept, so that closing the preview loses no points. */
let typed = null;

onTap("[data-audit=rule]", async (button) => {
  const ruling = await askRow(await loadForm(), playedBy(game(), pageData("named")), {
    ...typed,
    type: "ruling",
    dispute: disputeOf(button),
  });
  if (!ruling) return;
  typed = ruling;
  review(game(), ruling, { title: gettext("A ruling on row {number}", { number: row().number }) });
});
