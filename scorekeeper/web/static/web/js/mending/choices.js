// What can be done with a batch that the sheet has moved on from.

import { identify } from "../api.js";
import { clashes, idOf, rivalOf, rowOf } from "../table/batches.js";

/** @import {Happening} from "../questions.js" */
/** @import {Batch} from "../table/batches.js" */
/** @import {Entry, Game} from "../types.js" */

/**
 * Each way of keeping it is a change for `Outbox.resume`, or nothing where the rules would refuse.
 * Any choice settles the `rival` row alone. The other news is left for what waits behind.
 * @param {Batch} batch
 * @param {Game} game The server's.
 * @returns {{rival: string | null, left: Pick<Batch, "seen" | "news">} & Record<"both" | "instead" | "beforeEnd", Partial<Batch> | null>}
 */
export function choices(batch, game) {
  const { hand, events, problem } = batch;
  const theirs = problem?.theirs ?? [];
  const last = theirs.at(-1);
  const { id, seq } = latestSeen(batch, game);
  const isNew = events[0].type === "deal";
  const revises = events.some(({ type }) => type === "revision");
  const own = rowOf(batch);
  const isStruck = (/** @type {string | null} */ row) =>
    game.rows.some(({ id, state }) => id === row && state === "struck");
  // A row that they have struck out is nobody's rival, but the striking is still news.
  const stands = (/** @type {Happening} */ { id, row }) => id !== row || !isStruck(row);
  const standing = theirs.filter(stands);
  // They may have struck out the beginning of this hand, and entered it afresh.
  const again = hand && !revises && isStruck(own) && standing.find(({ type }) => type === "deal");
  const rival = again ? again.row : rivalOf(batch, standing);
  const isTouched = theirs.some((each) => each.row === own && clashes([each]));

  const news = [
    ...(batch.news ?? []),
    ...theirs.filter((each) => each.seq > batch.seen.seq),
  ].filter((each) => each.row !== rival && stands(each));
  const settled = { seen: { id, seq }, news, unmet: false };
  // A hand that was to be struck out, and stays, may have been typed again behind this batch.
  const stays = last && rival && hand?.entries.length === 0 && !isStruck(rival);
  const left = stays
    ? { ...settled, news: [{ ...last, type: "deal", id: rival, row: rival }, ...news] }
    : settled;

  /** @type {(place: object, entries: Entry[]) => Partial<Batch>} */
  const revising = (place, entries) => ({
    ...settled,
    events: [{ type: "revision", ...place, entries, id: idOf(batch) }],
    hand: null,
  });
  const end = game.rows.find(({ type }) => isEnd(type ?? ""));
  const isOn = game.rows.some(({ id }) => id === hand?.row);
  const isOpen = game.open_hand?.row === hand?.row;
  const mayDeal = game.status === "playing" && !game.open_hand;

  /** @returns {Partial<Batch> | null} */
  function both() {
    if (revises) return isTouched ? null : settled;
    if (!hand) return game.status === "playing" || !isEnd(events[0].type) ? settled : null;
    if (isOpen) return settled;
    if (isNew && mayDeal) {
      // It is not this hand, but it may be a later one by its own dealer.
      const onlyFor = game.rows.find(({ id }) => id === rival)?.dealer;
      const kept = theirs.filter(({ id }) => id === rival).map((deal) => ({ ...deal, onlyFor }));
      return { ...settled, news: [...kept, ...news] };
    }
    if (!mayDeal) return null;
    const afresh = identify(hand.entries);
    return { ...settled, events: afresh, hand: { ...hand, row: afresh[0].id } };
  }

  return {
    rival,
    left,
    both: both(),
    instead: hand && rival ? revising({ of: rival }, hand.entries) : isTouched ? settled : null,
    beforeEnd:
      hand?.closed && end && !isTouched && !revises
        ? revising(isOn ? { of: hand.row } : { before: end.id }, hand.entries)
        : null,
  };
}

/** @type {(batch: Batch, game: Game) => Batch["seen"]} Once its conflict has been looked at. */
function latestSeen({ problem, seen }, game) {
  if (!problem?.theirs) return seen;
  const last = problem.theirs.at(-1);
  // The server has lost the head that was seen.
  if (!last) return game.head;
  // News that was passed down the queue is older.
  return last.seq > seen.seq ? last : seen;
}

/** @param {string} type Whether it ends a game early. */
export const isEnd = (type) => ["finish", "abandon", "forfeit"].includes(type);
