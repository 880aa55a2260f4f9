// Takes back the last thing entered: from the outbox if it never left, or else by a revision.

import { api, problemOf } from "../api.js";
import { choose, toast } from "../dialogs.js";
import { h } from "../dom.js";
import { isBare } from "../hand/hands.js";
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
async function undoWaiting(scorer, batch) {
  const { events, hand, summary } = batch;
  const all = { value: events.length, label: gettext("Take it back") };
  const isPart = hand && events.length > 1 && events.at(-1)?.type !== "revision";
  const count = await choose(
    gettext("Undo"),
    offer(scorer, isPart ? hand.entries : [], all, 1),
    h("p", {}, summary),
  );
  if (!count) return;
  const { batches } = scorer.outbox;
  const last = batches.at(-1);
  const [left, entries] = [events.slice(0, -count), hand?.entries.slice(0, -count) ?? []];
  scorer.clear();
  if (last?.events[0].id !== events[0].id || last.tried)
    return revise(scorer, hand?.row ?? events[0].id, entries, hand?.entries[0].dealer);
  const shorter =
    hand && left.length ? [{ ...scorer.handBatch(hand.row, entries, left), seen: last.seen }] : [];
  return scorer.outbox.replace([...batches.slice(0, -1), ...shorter]);
}

/**
 * Taking back only a hand's last entry, if more than its bare deal would be left, or else all.
 * The likelier comes first: a result is typed with its hand, and a trick by itself.
 * @template T
 * @param {Scorer} scorer
 * @param {Entry[]} entries
 * @param {{value: T, label: string}} all
 * @param {T} lastOnly
 */
function offer({ form }, entries, all, lastOnly) {
  const last = { value: lastOnly, label: gettext("Take back the last entry") };
  const both = form.closing.includes(entries.at(-1)?.type ?? "") ? [all, last] : [last, all];
  return (entries.length > (isBare(form, entries[0]) ? 2 : 1) ? both : [all]).map(
    (option, place) => ({
      ...option,
      class: place ? "" : "primary",
    }),
  );
}

/**
 * @param {Scorer} scorer
 * @param {Row} row
 */
async function undoRow(scorer, row) {
  const { id, head } = scorer.game;
  const replay = await api("GET", `/games/${id}/rows/${row.id}`).catch(problemOf);
  // With no connection, the open hand's entries are still known.
  const { open_hand: open } = scorer.game;
  /** @type {{entry: Entry, text?: string}[]} */
  const steps =
    replay.steps ?? (open?.row === row.id ? open.entries.map((entry) => ({ entry })) : []);
  const recorded = steps.map((step) => step.entry);
  const strike = { value: [], label: gettext("Strike out row {number}", { number: row.number }) };
  const entries = await choose(
    gettext("Undo"),
    offer(scorer, recorded, strike, recorded.slice(0, -1)),
    h(
      "ul",
      { class: "entries" },
      steps.slice(-4).map(({ text }) => text && h("li", {}, text)),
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
