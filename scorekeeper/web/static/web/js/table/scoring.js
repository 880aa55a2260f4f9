// Everything that only a scorer's page loads.

import { choices, labelled } from "../controls.js";
import { ask, choose } from "../dialogs.js";
import { find, h, onTap } from "../dom.js";
import { loadForm } from "../hand/form.js";
import { askRow } from "../hand/rows.js";
import { gettext } from "../words.js";
import { showEntry } from "./entry.js";
import { Scorer } from "./scorer.js";
import { undo } from "./undo.js";
import { showWaiting } from "./waiting.js";

/** @import {Entry} from "../types.js" */

/** @param {import("./board.js").Board} board */
export async function startScoring(board) {
  const scorer = new Scorer(board, await loadForm(board.game.kind));
  showEntry(find("#hand"), scorer);
  showWaiting(find("#outbox"), scorer);
  onTap("[data-do=undo]", () => undo(scorer));
  onTap("[data-do=redeal]", () => redeal(scorer));
  onTap("[data-do=end]", () => end(scorer));
  for (const [type, word] of Object.entries({
    penalty: gettext("Fine"),
    ruling: gettext("Ruling"),
    carry_over: gettext("Take over from paper"),
  })) {
    onTap(`[data-do=${type}]`, async () => {
      const entry = await askRow(scorer.game, { type }, { note: type === "ruling" });
      if (entry) scorer.submit(entry, word);
    });
  }
  // A fresh head proves that the server can be reached again.
  document.addEventListener("scorekeeper:head", () => scorer.outbox.send());
  scorer.outbox.send();
}

/** @param {Scorer} scorer */
async function redeal(scorer) {
  const reasons = scorer.form.redealReasons?.() ?? [];
  /** @type {Entry} */
  const entry = { type: "redeal" };
  const confirmed = await ask(gettext("Redeal"), (done, redraw) => {
    /** @type {(field: string, word: string, options: {value: unknown, label: string}[]) => HTMLElement} */
    const optional = (field, word, options) => {
      const onPick = (/** @type {unknown} */ value) => {
        entry[field] = entry[field] === value ? null : value;
        redraw();
      };
      return labelled(word, choices({ label: word, options, value: entry[field], onPick }));
    };
    return [
      h(
        "p",
        { class: "muted" },
        gettext("The hand is not scored, and the same player deals again."),
      ),
      reasons.length > 0 && optional("reason", gettext("Why?"), reasons),
      reasons.length > 0 &&
        optional(
          "seat",
          gettext("Who?"),
          scorer.hand.names.map((label, value) => ({ value, label })),
        ),
      h("button", { class: "primary large", onclick: () => done(true) }, gettext("Redeal")),
    ];
  });
  if (confirmed) scorer.record([entry]);
}

/** @param {Scorer} scorer */
async function end(scorer) {
  const type = await choose(gettext("End the game early"), [
    { value: "finish", label: gettext("The highest total wins"), class: "primary" },
    { value: "abandon", label: gettext("Abandon it, with no result"), class: "danger" },
  ]);
  if (!type) return;
  scorer.clear();
  scorer.submit({ type }, gettext("End the game early"));
}
