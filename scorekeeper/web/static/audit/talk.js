// Events that only talk about the game: contesting a row, deciding a dispute, confirming the sheet.

import { append, identify, persist } from "../web/js/api.js";
import { choose, toast } from "../web/js/dialogs.js";
import { h } from "../web/js/dom.js";
import { askAndSend, leave, refusal } from "../web/js/forms.js";
import { load, store } from "../web/js/storage.js";
import { gettext } from "../web/js/words.js";

/** @import {Entry, Game, Row} from "../web/js/types.js" */

const LONGEST_NOTE = 2000;

/**
 * A note that outlasts a closed dialog or a locked screen, until it is sent.
 * @param {string} key
 */
export function noteDraft(key) {
  const text = () => load(`note:${key}`, "");
  return {
    text: () => text().trim(),
    clear: () => store(`note:${key}`, null),
    /** @type {(label: string, required: boolean) => HTMLElement} */
    field(label, required) {
      const oninput = (/** @type {Event} */ { target }) => {
        if (!(target instanceof HTMLTextAreaElement)) return;
        // Spaces alone would pass for a required note.
        if (!target.value.trim()) target.value = "";
        store(`note:${key}`, target.value || null);
      };
      return h(
        "label",
        {},
        label,
        h(
          "textarea",
          {
            name: "note",
            rows: 2,
            maxlength: LONGEST_NOTE,
            required,
            "aria-label": label,
            oninput,
          },
          text(),
        ),
      );
    },
  };
}

/**
 * Shows that a write has worked. The table's page redraws itself; any other is loaded again.
 * @param {string} message
 */
async function refresh(message) {
  if (!document.body.classList.contains("at-table")) await leave({ message });
  toast(message);
  document.dispatchEvent(new Event("scorekeeper:refresh"));
}

/**
 * @param {Game} game
 * @param {Row} row
 */
export function contest(game, row) {
  const note = noteDraft(`${game.id}:dispute:${row.id}`);
  const work = sender(
    game,
    { type: "dispute", row: row.id },
    note,
    gettext("The row is contested"),
  );
  askAndSend(
    {
      title: gettext("Contest row {number}", { number: row.number }),
      action: gettext("Contest it"),
      async work() {
        if (!note.text()) throw refusal(gettext("Say what is wrong."), "note");
        await work();
      },
    },
    h(
      "p",
      { class: "muted" },
      gettext("Every phone shows the row as contested until the scorer or a referee decides."),
    ),
    note.field(gettext("What is wrong?"), true),
  );
}

/**
 * The id is made once, so that trying again cannot record the event twice.
 * @param {Game} game
 * @param {Entry} entry
 * @param {ReturnType<typeof noteDraft>} note
 * @param {string} message
 */
export function sender(game, entry, note, message) {
  const [event] = identify([entry]);
  return async () => {
    await persist(() => append(game.id, { events: [{ ...event, note: note.text() }] }));
    note.clear();
    await refresh(message);
  };
}

/**
 * Signs the head that the page showed at the tap, whatever has happened since.
 * @param {Game} game
 * @param {number[]} seats Those that this phone can still confirm for.
 * @param {boolean} own Whether the phone belongs to a seat, so that it need not ask.
 * @returns {Promise<boolean>} Whether it was recorded.
 */
export async function confirmSheet({ id, head, players }, seats, own) {
  const options = seats.map((value) => ({ value, label: players[value].name }));
  const seat = own ? seats[0] : await choose(gettext("Who confirms the sheet?"), options);
  if (seat === null) return false;
  const events = identify([
    { type: "confirmation", seat, seen_seq: head.seq, seen_hash: head.hash },
  ]);
  await persist(() => append(id, { events }));
  await refresh(gettext("The sheet is confirmed"));
  return true;
}
