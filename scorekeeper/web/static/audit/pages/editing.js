// Corrects a row, or inserts one, with the same forms that enter it at the table.

import { find, onTap, pageData } from "../../web/js/dom.js";
import { leave } from "../../web/js/forms.js";
import { editHand } from "../../web/js/hand/editor.js";
import { loadForm } from "../../web/js/hand/kit.js";
import { askRow, playedBy } from "../../web/js/hand/rows.js";
import { load, store } from "../../web/js/storage.js";
import { gettext } from "../../web/js/words.js";
import { review, strikeOut } from "../review.js";

/** @import {Entry, Game, Row} from "../../web/js/types.js" */

/** @type {Game} */
const game = pageData("game");
/** @type {Row} */
const row = pageData("row");
const form = await loadForm();
/** @type {{target: {of?: string, before?: string}, names: string[], short_names: string[], entries: Entry[], at?: number}} */
const task = pageData("task");
const asPlayed = playedBy(game, task);
const draftKey = `correction:${game.id}:${JSON.stringify(task.target)}`;
const discard = () => store(draftKey, null);

/** @param {Entry[]} entries */
function propose(entries) {
  const title = task.target.of
    ? gettext("Correct row {number}", { number: row.number })
    : gettext("Insert before row {number}", { number: row.number });
  review(game, { type: "revision", ...task.target, entries }, { title, onSaved: discard });
}

/** @param {HTMLElement} host */
function openEditor(host) {
  const button = find("#preview", HTMLButtonElement);
  const basis = JSON.stringify(task.entries);
  const left = load(draftKey, { basis: "", hand: task.entries });
  const restored = left.basis === basis;
  find("#restored").hidden = !restored;
  editHand(host, {
    form,
    game: asPlayed,
    entries: restored ? left.hand : task.entries,
    row: row.id,
    at: task.at,
    onChange(hand) {
      const changed = JSON.stringify(hand) !== basis;
      button.disabled = !hand || !changed;
      button.onclick = () => propose(hand ?? []);
      if (hand) store(draftKey, changed ? { basis, hand } : null);
    },
  });
}

/** @type {Map<string, Entry>} By type, so that closing the preview loses nothing. */
const typed = new Map(task.entries.map((entry) => [entry.type, entry]));

onTap("[data-audit=stand-alone]", async ({ dataset: { type = "" } }) => {
  const entry = await askRow(form, asPlayed, typed.get(type) ?? { type });
  if (!entry) return;
  typed.set(type, entry);
  propose([entry]);
});
onTap("[data-audit=strike]", () => strikeOut(game, row));
onTap("[data-audit=discard]", () => {
  discard();
  leave();
});

const host = document.getElementById("editor");
if (host) openEditor(host);
