// Takes back the last thing entered: from the outbox if it never left, or else by a revision.

import { api, problemOf } from "../api.js";
import { choose, toast } from "../dialogs.js";
import { h } from "../dom.js";
import { gettext } from "../words.js";

/** @import {Entry, Row} from "../types.js" */
/** @import {Batch} from "./outbox.js" */
/** @import {Scorer} from "./scorer.js" */

/** @param {Scorer} scorer */
export async function undo(scorer) {
  const waiting = scorer.outbox.batches.at(-1);
  if (waiting?.tried && waiting.events[0].type === "revision")
    return toast(gettext("The server cannot be reached. Check the connection and try again."));
  if (waiting) return undoWaiting(scorer, waiting);
  const row = await lastEntered(scorer.game);
  return row ? undoRow(scorer, row) : toast(gettext("There is nothing to undo."));
}

/**
 * Usually the last row, but a fine entered during a hand stands before that hand.
 * @param {import("../types.js").Game} game
 */
async function lastEntered({ id, rows, changed_seq: seq }) {
  const standing = rows.filter((row) => row.state !== "struck");
  if (standing.at(-1)?.state !== "open") return standing.at(-1);
  const log = await api("GET", `/games/${id}/events?after_seq=${seq - 1}&limit=1`).catch(problemOf);
  return standing.find((row) => row.id === log.results?.[0].id) ?? standing.at(-1);
}

/**
 * @param {Scorer} scorer
 * @param {Batch} batch
 */
async function undoWaiting(scorer, { events, hand, summary }) {
  const options = [{ value: true, label: gettext("Take it back"), class: "primary" }];
  if (!(await choose(gettext("Undo"), options, h("p", {}, summary)))) return;
  const { batches } = scorer.outbox;
  const last = batches.at(-1);
  scorer.clear();
  if (last?.events[0].id === events[0].id && !last.tried)
    return scorer.outbox.replace(batches.slice(0, -1));
  const entries = hand?.entries.slice(0, -events.length) ?? [];
  revise(scorer, hand?.row ?? events[0].id, entries, hand?.entries[0].dealer);
}

/**
 * @param {Scorer} scorer
 * @param {Row} row
 */
async function undoRow(scorer, row) {
  const { id, head } = scorer.game;
  const replay = await api("GET", `/games/${id}/rows/${row.id}`).catch(problemOf);
  /** @type {{entry: Entry, text: string}[]} */
  const steps = replay.steps ?? [];
  const strike = { value: [], label: gettext("Strike out row {number}", { number: row.number }) };
  const shorten = {
    value: steps.slice(0, -1).map((step) => step.entry),
    label: gettext("Take back the last entry"),
  };
  const options =
    steps.length > 2 ? (row.state === "open" ? [shorten, strike] : [strike, shorten]) : [strike];
  const entries = await choose(
    gettext("Undo"),
    options.map((option, place) => ({ ...option, class: place ? "" : "primary" })),
    h(
      "ul",
      { class: "entries" },
      steps.slice(-4).map((step) => h("li", {}, step.text)),
    ),
  );
  if (!entries) return;
  scorer.clear();
  revise(scorer, row.id, entries, row.dealer, head);
}

/**
 * @param {Scorer} scorer
 * @param {string} row
 * @param {Entry[]} entries
 * @param {number | null | undefined} dealer The row's, if it is a hand.
 * @param {import("./outbox.js").Seen} [seen]
 */
function revise(scorer, row, entries, dealer, seen) {
  const then =
    typeof dealer === "number"
      ? { row: entries.length ? row : null, recorded: entries, dealer }
      : undefined;
  scorer.submit({ type: "revision", of: row, entries }, gettext("Undo"), then, seen);
}
