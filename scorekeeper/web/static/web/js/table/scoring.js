// Everything that only a scorer's page loads.

import { api, persist, problemOf } from "../api.js";
import { choose } from "../dialogs.js";
import { find, onTap } from "../dom.js";
import { blank, loadForm } from "../hand/kit.js";
import { askRow, rowName } from "../hand/rows.js";
import { Slip, same } from "../hand/slip.js";
import { load, store } from "../storage.js";
import { gettext } from "../words.js";
import { showEntry } from "./entry.js";
import { Scorer } from "./scorer.js";
import { undo } from "./undo.js";
import { showWaiting } from "./waiting.js";

/** @import {Game} from "../types.js" */

/** @param {import("./board.js").Board} board */
export async function startScoring(board) {
  await upgradeDraft(board.game);
  const scorer = new Scorer(board, await loadForm());
  showEntry(find("#hand"), scorer);
  showWaiting(find("#outbox"), scorer);
  onTap("[data-do=undo]", () => undo(scorer));
  onTap("[data-do=end]", () => end(scorer));
  onTap("[data-do=redeal]", async () => {
    const entry = await askRow(scorer.form, scorer.game, { type: "redeal" });
    if (entry) new Slip(scorer.form, scorer.hand, blank()).press({ records: entry });
  });
  for (const type of ["penalty", "ruling", "carry_over"]) {
    onTap(`[data-do=${type}]`, async () => {
      const entry = await askRow(scorer.form, scorer.game, { type }, { note: type === "ruling" });
      if (entry) scorer.submit(entry, rowName(scorer.form, type));
    });
  }
  // A fresh head proves that the server can be reached again.
  document.addEventListener("scorekeeper:head", () => {
    scorer.outbox.send();
    followRules(scorer).catch(problemOf);
  });
  scorer.outbox.send();
}

/** @param {Scorer} scorer */
async function followRules(scorer) {
  if (same(scorer.form.rules, scorer.game.rules)) return;
  scorer.use(await loadForm(await persist(() => api("GET", `/games/${scorer.game.id}/form`))));
}

/** @param {Game} game */
async function upgradeDraft({ id, kind, players }) {
  /** @type {import("./scorer.js").Typing | null} */
  const typing = load(`draft:${id}`, /** @type {any} */ (null));
  if (!typing || typing.draft.entries) return;
  const { draftFrom } = await import("../released/drafts.js");
  const situation = { ...typing.situation, waiting: [] };
  store(`draft:${id}`, {
    ...typing,
    situation,
    draft: draftFrom(kind, typing.draft, players.length),
  });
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
