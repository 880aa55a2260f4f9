// What can be done with a batch that the sheet has moved on from.

import { identify } from "../api.js";
import { clashes, idOf, rowOf } from "../table/batches.js";

/** @import {Batch, Seen} from "../table/batches.js" */
/** @import {Entry, Game} from "../types.js" */

/**
 * Each way of keeping it is a change for `Outbox.resume`, or nothing where the rules would refuse.
 * @param {Batch} batch
 * @param {Game} game The server's.
 * @returns {{rival: string | null, rest: Seen} & Record<"both" | "instead" | "beforeEnd", Partial<Batch> | null>}
 *   `rival` is the row that may be the same hand, or that both have changed. Without the batch, the others go on `rest`.
 */
export function choices(batch, game) {
  const { hand, events, problem } = batch;
  const theirs = problem?.theirs ?? [];
  const seenAt = (/** @type {Seen} */ { id, seq }) => ({ id, seq });
  const seen = problem?.theirs ? seenAt(theirs.at(-1) ?? game.head) : batch.seen;
  const isNew = events[0].type === "deal";
  const revises = events.some(({ type }) => type === "revision");
  const own = rowOf(batch);
  const isStruck = (/** @type {string | null} */ row) =>
    game.rows.some(({ id, state }) => id === row && state === "struck");
  const deals = theirs.filter(({ type, row }) => type === "deal" && !isStruck(row));
  const isTouched = theirs.some((each) => each.row === own && clashes([each]));
  // They may have struck out the beginning of this hand, and entered it afresh.
  const again = (isNew || (hand && !revises && isStruck(own))) && deals[0]?.row;
  const rival = again || (isTouched ? own : null);
  // Their other hands have yet to be compared with those that wait behind this batch.
  const next = deals.find(({ row }) => row !== rival);
  const handOver = next && seenAt(theirs[theirs.indexOf(next) - 1] ?? batch.seen);

  /** @type {(place: object, entries: Entry[]) => Partial<Batch>} */
  const revising = (place, entries) => ({
    events: [{ type: "revision", ...place, entries, id: idOf(batch) }],
    hand: null,
    seen,
  });
  const end = game.rows.find(({ type }) => isEnd(type ?? ""));
  const isOn = game.rows.some(({ id }) => id === hand?.row);
  const isOpen = game.open_hand?.row === hand?.row;
  const mayDeal = game.status === "playing" && !game.open_hand;

  /** @returns {Partial<Batch> | null} */
  function both() {
    if (revises) return isTouched ? null : { seen, handOver };
    if (!hand)
      return game.status === "playing" || !isEnd(events[0].type) ? { seen, handOver } : null;
    if (isOpen || (isNew && mayDeal)) return { seen, handOver: undefined };
    if (!mayDeal) return null;
    const afresh = identify(hand.entries);
    return { events: afresh, hand: { ...hand, row: afresh[0].id }, seen, handOver: undefined };
  }

  return {
    rival,
    rest: handOver ?? seen,
    both: both(),
    instead: rival ? { ...(hand && revising({ of: rival }, hand.entries)), seen, handOver } : null,
    beforeEnd:
      hand?.closed && end && !isTouched && !revises
        ? revising(isOn ? { of: hand.row } : { before: end.id }, hand.entries)
        : null,
  };
}

/** @param {string} type Whether it ends a game early. */
export const isEnd = (type) => ["finish", "abandon", "forfeit"].includes(type);
