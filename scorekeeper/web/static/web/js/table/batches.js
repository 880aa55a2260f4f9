// What waits on a phone, and how a batch that the server does not have can still be changed.

import { identify } from "../api.js";
import { same } from "../storage.js";

/** @import {ProblemBody} from "../api.js" */
/** @import {Happening} from "../questions.js" */
/** @import {Entry, GameEvent} from "../types.js" */
/** @typedef {{id: string, seq: number}} Seen The server's head on which something was entered. */
/** @typedef {{row: string | null, recorded: Entry[], dealer: number}} Turn The open hand, or who deals the next. */

/** @typedef {Happening & {onlyFor?: number | null}} News A deal may be the rival of one dealer's hands only. */

/**
 * @typedef {object} Batch
 * @property {GameEvent[]} events
 * @property {Seen} seen For any but the first batch, it is set when the one before leaves.
 * @property {string} summary
 * @property {{row: string, entries: Entry[], closed: boolean} | null} hand The whole hand, as the events leave it.
 * @property {Turn} then
 * @property {number} [at] When it was entered, by the phone's clock.
 * @property {string[]} [acknowledge]
 * @property {News[]} [news] What others recorded before `seen`, and no choice has settled. It passes down the queue.
 * @property {boolean} [unmet] This batch has yet to be compared with that news.
 * @property {boolean} [behind] It was typed before the head of those ahead of it, so it keeps its own `seen`.
 * @property {Seen} [handOver] From an earlier release's page, in place of `news`: what the next batch has seen.
 * @property {boolean} [tried] The server may have it, so its events must not change.
 * @property {ProblemBody & {theirs?: Happening[]}} [problem] Why the server refused it. The queue waits for a person.
 */

// None of these can be another record of the same hand, or change what a hand means.
const HARMLESS = [
  ...["dispute", "decision", "confirmation", "erasure", "amend_rules", "penalty", "ruling"],
  ...["rename", "substitute", "come_back", "take_back"],
];

/** @param {Batch} batch */
export const idOf = ({ events }) => events[0].id;

/** @param {Batch} batch */
export const lastIdOf = ({ events }) => events[events.length - 1].id;

/** @param {Batch} batch */
export const rowOf = (batch) => batch.hand?.row ?? batch.events[0].of ?? idOf(batch);

/** @type {(batch: Batch) => Entry[]} Its row, as it leaves it. */
export const entriesOf = ({ hand, events: [first] }) => hand?.entries ?? first.entries ?? [first];

/** @param {Batch} batch A correction has a reason, and is no part of entering the last row. */
export const isCorrection = ({ events: [first] }) => first.type === "revision" && "note" in first;

/**
 * The last row that these batches enter and leave standing, and those that they strike out.
 * @param {Batch[]} batches
 */
export function lastWaiting(batches) {
  /** @type {Set<string>} */
  const struck = new Set();
  for (const batch of batches.filter((each) => !isCorrection(each)).reverse()) {
    const [row, entries] = [rowOf(batch), entriesOf(batch)];
    if (!entries.length) struck.add(row);
    const last = { row, entries, texts: [batch.summary], dealer: batch.hand?.entries[0]?.dealer };
    if (!struck.has(row)) return { last, struck };
  }
  return { last: null, struck };
}

/**
 * Whether what others recorded meanwhile needs a person's look before `type` goes after it.
 * @param {Happening[]} theirs Nothing, if the server has lost the head that was seen.
 * @param {string} [type]
 */
export const clashes = (theirs, type) =>
  !theirs.length || theirs.some((each) => each.type === type || !HARMLESS.includes(each.type));

/**
 * The row among the news that the batch changes, or that may be another record of it.
 * @type {(batch: Batch, news: News[]) => string | null}
 */
export function rivalOf(batch, news) {
  const [{ type, before, dealer }] = batch.events;
  const isNew = type === "deal" || before || (!batch.hand && type !== "revision");
  const rival =
    news.find((each) => each.row === rowOf(batch) && clashes([each])) ??
    // A revision that inserts a row gives it its own id.
    news.find(
      (each) =>
        isNew && each.type === type && each.row === each.id && (each.onlyFor ?? dealer) === dealer,
    );
  return rival?.row ?? null;
}

/**
 * What takes a batch's turn, be it the next batch or the half-typed hand.
 * @template {{news?: News[], behind?: boolean}} T
 * @param {T} next
 * @param {Pick<Batch, "seen" | "news">} from
 */
export const following = (next, { seen, news = [] }) =>
  next.behind ? next : { ...next, seen, news: [...(next.news ?? []), ...news], unmet: true };

/**
 * The events that leave a batch's row with other entries. The first keeps its id, by which later
 * batches may know the row.
 * @param {Batch} batch
 * @param {Entry[]} entries
 * @returns {GameEvent[]} None, if the row would be as it was before the batch.
 */
export function rewritten(batch, entries) {
  const { events } = batch;
  const before = entriesOf(batch).slice(0, -events.length);
  const adds =
    events.every(({ type }) => type !== "revision") &&
    same(entries.slice(0, before.length), before);
  const changed = adds
    ? entries.slice(before.length)
    : [{ type: "revision", of: rowOf(batch), entries }];
  return identify(changed).map((event, place) => (place ? event : { ...event, id: idOf(batch) }));
}

/**
 * Folds into a batch that the server does not have all that later ones do to its row. So a hand
 * that was undone while it could not be sent is gone, and one that was entered in parts is whole.
 * @param {Batch[]} batches
 * @param {Batch} batch
 */
export function gathered(batches, batch) {
  const place = batches.findIndex((each) => idOf(each) === idOf(batch));
  const later = batches.slice(place + 1).filter((each) => rowOf(each) === rowOf(batch));
  const last = later.at(-1);
  if (place < 0 || !last) return batches;
  const entries = entriesOf(last);
  const events = rewritten(batch, entries);
  const { summary, then } = last.hand ? last : batch;
  const hand = batch.hand && { ...batch.hand, ...last.hand, entries };
  const acknowledge = [batch, ...later].flatMap((each) => each.acknowledge ?? []);
  const afresh = { ...batch, problem: undefined, tried: false };
  const whole = events.length ? [{ ...afresh, events, summary, then, hand, acknowledge }] : [];
  const rest = batches.slice(place + 1).filter((each) => !later.includes(each));
  if (rest[0] && !events.length) rest[0] = following(rest[0], batch);
  return [...batches.slice(0, place), ...whole, ...rest];
}
