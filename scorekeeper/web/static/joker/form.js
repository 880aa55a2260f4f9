// The entry form of both games of exact bids. What differs between them comes in `next`.

import { choices } from "../web/js/controls.js";
import { h } from "../web/js/dom.js";
import { say } from "../web/js/words.js";
import { dealing } from "./dealing.js";
import { bidsIn, byCard, ofType, sizeOf, sum } from "./draft.js";
import { start } from "./entries.js";
import { play } from "./play.js";
import { cellDue, numbers, tally } from "./tally.js";

export { closes, deal, entries, reopen, start } from "./entries.js";

/** @import {Child} from "../web/js/dom.js" */
/** @import {Entry} from "../web/js/types.js" */
/** @import {Draft, Hand} from "./draft.js" */

/** @type {(draft: Draft, hand: Hand) => Child} */
export function view(draft, hand) {
  if (!sizeOf(draft, hand)) return h("p", { class: "notice" }, say("joker.all_dealt"));
  const cell = cellDue(draft, hand);
  // Saved bids stand under the totals, which leaves the card pad the room that it needs.
  const withTally = cell || !hand.recorded.length || draft.bids.some((bid) => bid !== null);
  return [
    !hand.recorded.length && dealing(draft, hand),
    withTally && tally(draft, hand),
    h("div", { class: "hand-form" }, cell ? numbers(draft, hand, cell) : play(draft, hand)),
    hand.next.card_pad && ways(draft, hand),
  ];
}

/** @type {(draft: Draft, hand: Hand) => HTMLElement} */
function ways(draft, hand) {
  function onPick(/** @type {boolean} */ on) {
    if (!hand.editing) hand.prefer({ byCard: on });
    // What the other way left half typed would block Save from out of sight.
    const dropped = draft.reopened ? {} : on ? { took: start(hand).took } : { tricks: [] };
    hand.set({ ...dropped, byCard: on, cell: null });
  }
  const options = [
    { value: false, label: say("joker.by_count") },
    { value: true, label: say("joker.by_card") },
  ];
  const control = choices({
    label: say("joker.way"),
    options,
    value: byCard(draft, hand),
    onPick,
    even: true,
  });
  return h("div", { class: "ways" }, control);
}

/** @type {(whole: Entry[], hand: Hand) => string} */
export function summary(whole, hand) {
  const { size } = whole[0];
  /** @type {(number | null)[] | undefined} */
  const took = ofType(whole, "result")[0]?.tricks;
  const players = bidsIn(whole, hand).flatMap((bid, seat) => {
    const tricks = took ? `/${took[seat] ?? size - sum(took)}` : "";
    return bid === null ? [] : `${hand.names[seat]} ${bid}${tricks}`;
  });
  const played = took ? 0 : ofType(whole, "trick").length;
  const parts = [
    say("joker.size_is", { size }),
    players.join(", "),
    played && say("joker.trick_of", { number: played, size }),
  ];
  return parts.filter(Boolean).join(" · ");
}

/** @type {(whole: Entry[]) => string} */
export const saveLabel = (whole) => say(`joker.save_${whole.at(-1)?.type}`);

export const carryOver = () => [
  { name: "hands_played", label: say("joker.hands_played"), per: "game" },
];
