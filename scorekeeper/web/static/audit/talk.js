// Events that only talk about the game: contesting a row, deciding a dispute, confirming the sheet.

import { append, identify, persist, problemOf } from "../web/js/api.js";
import { choose, toast } from "../web/js/dialogs.js";
import { h } from "../web/js/dom.js";
import { gettext } from "../web/js/words.js";
import { refresh } from "./outcome.js";
import { askAndSend, noteDraft } from "./sending.js";

/** @import {Entry, Game, Row} from "../web/js/types.js" */

/**
 * @param {Game} game
 * @param {Row} row
 */
export function contest(game, row) {
  const note = noteDraft(`${game.id}:dispute:${row.id}`);
  const send = sender(
    game,
    { type: "dispute", row: row.id },
    note,
    gettext("The row is contested"),
  );
  askAndSend(
    {
      title: gettext("Contest row {number}", { number: row.number }),
      action: gettext("Contest it"),
      send: async () => (note.text() ? send() : gettext("What is wrong?")),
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
 * @param {Game} game
 * @param {string} dispute
 * @param {string} outcome "upheld", or "corrected" if that has been done already.
 */
export function decide(game, dispute, outcome) {
  const note = noteDraft(`${game.id}:decision:${dispute}`);
  const send = sender(
    game,
    { type: "decision", dispute, outcome },
    note,
    gettext("The dispute is closed"),
  );
  askAndSend(
    {
      title: outcome === "upheld" ? gettext("The row stands") : gettext("It has been corrected"),
      action: gettext("Close the dispute"),
      send,
    },
    h("p", { class: "muted" }, gettext("This closes the dispute and changes no score.")),
    note.field(gettext("Reason (optional)"), false),
  );
}

/**
 * The id is made once, so that trying again cannot record the event twice.
 * @param {Game} game
 * @param {Entry} entry
 * @param {ReturnType<typeof noteDraft>} note
 * @param {string} message
 */
function sender(game, entry, note, message) {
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
  try {
    await persist(() => append(id, { events }));
  } catch (error) {
    toast(problemOf(error).message);
    return false;
  }
  await refresh(gettext("The sheet is confirmed"));
  return true;
}
