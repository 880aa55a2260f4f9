// Events that only talk about the game: contesting a row, deciding a dispute, confirming the sheet.

import { append, identify, persist, problemOf } from "../web/js/api.js";
import { choose, toast } from "../web/js/dialogs.js";
import { h } from "../web/js/dom.js";
import { say } from "../web/js/words.js";
import { refresh } from "./outcome.js";
import { askAndSend, noteDraft } from "./sending.js";

/** @import {Entry, Game, Row} from "../web/js/types.js" */

/**
 * @param {Game} game
 * @param {Row} row
 */
export function contest(game, row) {
  const note = noteDraft(`${game.id}:dispute:${row.id}`);
  const send = sender(game, { type: "dispute", row: row.id }, note, say("audit.contested"));
  askAndSend(
    {
      title: say("audit.contest", { number: row.number }),
      action: say("audit.send_claim"),
      send: async () => (note.text() ? send() : say("audit.claim")),
    },
    h("p", { class: "muted" }, say("audit.contest_help")),
    note.field(say("audit.claim"), true),
  );
}

/**
 * @param {Game} game
 * @param {string} dispute
 * @param {string} outcome "upheld", or "corrected" if that has been done already.
 */
export function decide(game, dispute, outcome) {
  const note = noteDraft(`${game.id}:decision:${dispute}`);
  const send = sender(game, { type: "decision", dispute, outcome }, note, say("audit.decided"));
  askAndSend(
    { title: say(`audit.${outcome}`), action: say("audit.decide"), send },
    h("p", { class: "muted" }, say("audit.decide_help")),
    note.field(say("audit.optional_reason"), false),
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
  const seat = own ? seats[0] : await choose(say("audit.who_confirms"), options);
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
  await refresh(say("audit.confirmed"));
  return true;
}
