// The size of the deal, and its trump.

import { SUITS, suitMark, suitName } from "../web/js/cards.js";
import { choices } from "../web/js/controls.js";
import { ask } from "../web/js/dialogs.js";
import { h, icon } from "../web/js/dom.js";
import { say } from "../web/js/words.js";
import { packOf, sizeOf, trumpOf } from "./draft.js";

/** @import {Draft, Hand} from "./draft.js" */

/** @type {(draft: Draft, hand: Hand) => HTMLElement} */
export function dealing(draft, hand) {
  const [size, trump] = [sizeOf(draft, hand), trumpOf(draft, hand)];
  const options = [
    ...SUITS.map((suit) => ({ value: suit, label: suitMark(suit), name: suitName(suit) })),
    { value: "none", label: h("small", {}, say("joker.no_trump")) },
  ];
  const onPick = (/** @type {string} */ suit) =>
    hand.set({ deal: { ...draft.deal, trump: suit === trump ? null : suit } });
  const resize = h(
    "button",
    {
      "aria-label": say("joker.size_is", { size }),
      disabled: !hand.next.card_pad,
      onclick: () => askSize(draft, hand),
    },
    size,
    icon("down"),
  );
  return h(
    "div",
    { class: "dealing" },
    h("p", { class: "eyebrow" }, say("joker.cards")),
    h("p", { class: "eyebrow" }, say("joker.trump")),
    resize,
    choices({ label: say("joker.trump"), options, value: trump, onPick, even: true }),
  );
}

/** @type {(draft: Draft, hand: Hand) => Promise<void>} */
async function askSize(draft, hand) {
  const most = Math.floor(packOf(hand).length / hand.names.length);
  const options = Array.from({ length: most }, (_, place) => ({
    value: place + 1,
    label: String(place + 1),
  }));
  const label = say("joker.which_size");
  /** @type {number | null} */
  const size = await ask(label, (done) =>
    h(
      "div",
      { class: "numbers" },
      choices({ label, options, value: sizeOf(draft, hand), onPick: done }),
    ),
  );
  if (size === null) return;
  const fit = (/** @type {number | null} */ tricks) =>
    tricks !== null && tricks <= size ? tricks : null;
  hand.set({
    deal: { ...draft.deal, size },
    bids: draft.bids.map(fit),
    took: draft.took.map(fit),
    cell: null,
  });
}
