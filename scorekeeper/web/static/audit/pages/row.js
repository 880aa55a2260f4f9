// A row's own page: its replay, its versions and its disputes.

import { h, onTap, pageData } from "../../web/js/dom.js";
import { askAndSend } from "../../web/js/forms.js";
import { loadForm } from "../../web/js/hand/kit.js";
import { askRow, playedBy } from "../../web/js/hand/rows.js";
import { gettext } from "../../web/js/words.js";
import { review } from "../review.js";
import { startStepping } from "../stepper.js";
import { noteDraft, sender } from "../talk.js";

// The page is live, so each tap takes the game and the row as they are shown then.
const [game, row] = [() => pageData("game"), () => pageData("row")];
const disputeOf = (/** @type {Element} */ button) =>
  button.closest("[data-dispute]")?.getAttribute("data-dispute") ?? "";

startStepping();

onTap("[data-audit=strike]", () => {
  const { id, number } = row();
  const title = gettext("Strike out row {number}", { number });
  review(game(), { type: "revision", of: id, entries: [] }, { title });
});

onTap("[data-audit=restore]", ({ dataset }) => {
  const number = Number(dataset.version);
  const { entries } = pageData("versions")[number - 1];
  review(
    game(),
    { type: "revision", of: row().id, entries },
    { title: gettext("Go back to version {number}", { number }) },
  );
});

// The outcome is "upheld", or "corrected" if that has been done already.
onTap("[data-audit=decide]", (button) => {
  const [dispute, { outcome }] = [disputeOf(button), button.dataset];
  const note = noteDraft(`${game().id}:decision:${dispute}`);
  const work = sender(
    game(),
    { type: "decision", dispute, outcome },
    note,
    gettext("The dispute is closed"),
  );
  askAndSend(
    {
      title: outcome === "upheld" ? gettext("The row stands") : gettext("It has been corrected"),
      action: gettext("Close the dispute"),
      work,
    },
    h("p", { class: "muted" }, gettext("This closes the dispute and changes no score.")),
    note.field(gettext("Reason (optional)"), false),
  );
});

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
