// The bids and the tricks taken: a column a player, and one tap a number.

import { choices } from "../web/js/controls.js";
import { h } from "../web/js/dom.js";
import { say } from "../web/js/words.js";
import { bidders, bidsIn, bidsOf, byCard, sizeOf, sum, tookOf } from "./draft.js";

/** @import {Child} from "../web/js/dom.js" */
/** @import {Cell, Draft, Hand} from "./draft.js" */

/**
 * The cell that the next number goes into. With the card pad, only bids are typed.
 * @type {(draft: Draft, hand: Hand) => Cell | null}
 */
export function cellDue(draft, hand) {
  if (draft.cell) return draft.cell;
  const [bids, took] = [bidsOf(draft, hand), tookOf(draft, hand)];
  const bidder = bidders(hand).find((seat) => bids[seat] === null);
  if (bidder !== undefined) return { line: "bids", seat: bidder };
  if (byCard(draft, hand)) return null;
  return {
    line: "took",
    seat: bidders(hand).find((seat) => took[seat] === null) ?? bidders(hand)[0],
  };
}

/** @type {(draft: Draft, hand: Hand) => HTMLElement} */
export function tally(draft, hand) {
  const due = cellDue(draft, hand);
  const values = { bids: bidsOf(draft, hand), took: tookOf(draft, hand) };
  const saved = bidsIn(hand.recorded, hand);

  /** @type {(line: Cell["line"], seat: number) => HTMLElement} */
  function cell(line, seat) {
    const value = values[line][seat];
    if (line === "bids" && saved[seat] !== null)
      return h("td", { "data-cell": `bids ${seat}` }, value);
    const attributes = {
      "data-cell": `${line} ${seat}`,
      class: draft[line][seat] === null ? "number-field filled-in" : "number-field",
      "aria-label":
        say(`joker.${line}_of`, { name: hand.names[seat] }) + (value === null ? "" : `: ${value}`),
      "aria-current": due?.line === line && due.seat === seat,
      disabled: line === "took" && values.bids.includes(null),
      onclick: () => hand.set({ cell: { line, seat } }),
    };
    return h("td", {}, h("button", attributes, value));
  }

  const row = (/** @type {Cell["line"]} */ line) =>
    h(
      "tr",
      {},
      h("th", { scope: "row" }, say(`joker.${line}`)),
      hand.names.map((_, seat) => cell(line, seat)),
    );
  const heads = hand.names.map((name) =>
    h("th", { scope: "col" }, h("span", { class: "name" }, name)),
  );
  const withResult = !byCard(draft, hand) || draft.took.some((tricks) => tricks !== null);
  return h(
    "table",
    { class: "tally" },
    h("thead", {}, h("tr", {}, h("td"), heads)),
    h("tbody", {}, row("bids"), withResult && row("took")),
  );
}

/** @type {(draft: Draft, hand: Hand, cell: Cell) => Child} */
export function numbers(draft, hand, { line, seat }) {
  const forbidden = line === "bids" ? forbiddenBid(draft, hand, seat) : null;
  const options = Array.from({ length: sizeOf(draft, hand) + 1 }, (_, value) => {
    const label = line === "bids" && value === 0 ? say("joker.pass") : String(value);
    return value === forbidden
      ? { value, label, class: "marked", name: say("joker.forbidden", { bid: label }) }
      : { value, label };
  });
  function onPick(/** @type {number} */ value) {
    const typed = { ...draft, [line]: draft[line].with(seat, value), cell: null };
    // With nothing left to ask, a slip is mended by tapping another number.
    const done = line === "took" && !tookOf(typed, hand).includes(null);
    hand.set({ ...typed, cell: done ? { line, seat } : null });
  }
  const label = say(`joker.${line}_of`, { name: hand.names[seat] });
  return [
    h(
      "p",
      { class: "prompt", "aria-live": "polite" },
      h("b", { class: "name" }, label),
      remark(draft, hand, forbidden),
    ),
    h("div", { class: "numbers" }, choices({ label, options, value: draft[line][seat], onPick })),
  ];
}

/**
 * A hint only: the bid can still be recorded, and the rules then make their finding.
 * @type {(draft: Draft, hand: Hand, seat: number) => number | null}
 */
function forbiddenBid(draft, hand, seat) {
  const others = bidsOf(draft, hand).toSpliced(seat, 1);
  if (seat !== bidders(hand).at(-1) || others.includes(null)) return null;
  const unclaimed = sizeOf(draft, hand) - sum(others);
  return unclaimed < 0 ? null : unclaimed;
}

/** @type {(draft: Draft, hand: Hand, forbidden: number | null) => HTMLElement} */
function remark(draft, hand, forbidden) {
  const [size, took] = [sizeOf(draft, hand), tookOf(draft, hand)];
  const warning = (/** @type {string} */ text) => h("span", { class: "negative" }, text);
  if (forbidden !== null)
    return warning(forbidden ? say("joker.not_this", { bid: forbidden }) : say("joker.no_pass"));
  if (sum(took) > size || (sum(took) < size && !took.includes(null))) {
    return warning(say("joker.wrong_sum", { sum: sum(took), size }));
  }
  return h(
    "span",
    { class: "muted" },
    say("joker.bid_sum", { sum: sum(bidsOf(draft, hand)), size }),
  );
}
