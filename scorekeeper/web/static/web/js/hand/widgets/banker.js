// Stakes that stay from hand to hand, and cards that are turned until one matches its call.

import { put } from "../slip.js";

/** @import {Draft, Item} from "../kit.js" */
/** @import {Slip} from "../slip.js" */

/** @type {(widget: Item, slip: Slip) => Item[]} */
export function stakes({ items = [] }, { hand }) {
  const earlier = [
    ...hand.game.rows
      .filter((row) => row.type === "hand" && row.counted)
      .map(({ dealer, details }) => ({ dealer, stakes: details.stakes })),
    ...hand.waiting.map((entries) => ({
      dealer: entries[0].dealer,
      stakes: Object.fromEntries(entries.map(({ seat, points }) => [seat, points])),
    })),
  ];
  for (const stake of items) {
    const { seat } = stake.at.entry;
    const last = earlier.findLast(({ dealer }) => dealer !== seat);
    stake.default ??= last && (last.stakes[seat] ?? 0);
    stake.remembered = true;
  }
  return items;
}

/** @type {(widget: Item, slip: Slip) => Item[]} */
export function turned({ items = [], data }) {
  const [cards] = items;
  const { calls, matching } = data;
  const matchIn = (/** @type {string[]} */ laid) =>
    laid.findIndex((card, place) => matching[place].includes(card)) + 1;
  const laid = cards.value ?? [];
  const match = matchIn(laid);
  cards.least = cards.most = match || calls.length;
  cards.in_line = true;
  cards.label = calls[match ? match - 1 : laid.length] ?? data.miss;
  // Stated beside the cards, the match tells who has the bank next, and the server checks it.
  cards.also = (/** @type {Draft} */ draft, /** @type {string[]} */ now = []) =>
    put(draft, data.match, matchIn(now) || undefined);
  return [cards];
}
