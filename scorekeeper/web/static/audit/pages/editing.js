// Corrects a row, or inserts one, with the same forms that enter it at the table.

import { find, onTap, pageData } from "../../web/js/dom.js";
import { leave } from "../../web/js/forms.js";
import { editHand } from "../../web/js/hand/editor.js";
import { askRow } from "../../web/js/hand/rows.js";
import { load, store } from "../../web/js/storage.js";
import { gettext } from "../../web/js/words.js";
import { review, strikeOut } from "../review.js";

/** @import {Entry, Game, Row} from "../../web/js/types.js" */

/** @type {Game} */
const game = pageData("game");
/** @type {Row} */
const row = pageData("row");
/** @type {{target: {of?: string, before?: string}, names: string[], entries: Entry[], later: Entry[]}} */
const task = pageData("task");
// A substitute may have come in since, so the forms show who played this row.
const asPlayed = {
  ...game,
  players: game.players.map((player) => ({ ...player, name: task.names[player.seat] })),
};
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
async function openEditor(host) {
  const button = find("#preview", HTMLButtonElement);
  const keepLater = document.querySelector("input#keep-later");
  const basis = JSON.stringify(task.entries);
  const left = load(draftKey, { basis: "", hand: task.entries });
  const restored = left.basis === basis;
  /** @type {Entry[] | null} */
  let hand = null;
  let onChange = () => {};
  const whole = () => hand && [...hand, ...(keepLater?.matches(":checked") ? task.later : [])];

  await editHand(host, {
    game: asPlayed,
    entries: restored ? left.hand : task.entries,
    row: row.id,
    onChange(entries) {
      hand = entries;
      onChange();
    },
  });
  // The form may give the same hand back in other words, so changes are measured from that.
  const asOpened = JSON.stringify([...(hand ?? []), ...task.later]);
  const untouched = restored || !task.entries.length ? "" : asOpened;
  onChange = () => {
    const changed = JSON.stringify(whole()) !== untouched;
    button.disabled = !hand || !changed;
    if (hand) store(draftKey, changed ? { basis, hand } : null);
  };
  onChange();
  find("#restored").hidden = !restored;
  keepLater?.addEventListener("change", onChange);
  button.onclick = () => propose(whole() ?? []);
  // The step to correct is the last one listed, which a long hand pushes off the screen.
  if (task.later.length) host.querySelector(".entries li:last-child")?.scrollIntoView();
}

/** @type {Map<string, Entry>} By type, so that closing the preview loses nothing. */
const typed = new Map(task.entries.map((entry) => [entry.type, entry]));

onTap("[data-audit=stand-alone]", async ({ dataset: { type = "" } }) => {
  const entry = await askRow(asPlayed, typed.get(type) ?? { type });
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
if (host) await openEditor(host);
