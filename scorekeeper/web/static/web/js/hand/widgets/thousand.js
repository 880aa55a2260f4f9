// The end of a hand of Thousand as a table calls it out: who has which marriage, points that may
// include one, and whether a 0 is a bolt.

import { suitMark, suitName } from "../../cards.js";
import { choices, labelled } from "../../controls.js";
import { h } from "../../dom.js";
import { fill } from "../../words.js";
import { put } from "../slip.js";
import { fit } from "../pieces.js";

/** @import {Entry, Values} from "../../types.js" */
/** @import {Draft, Item} from "../kit.js" */
/** @import {Slip} from "../slip.js" */

const at = (/** @type {(string | number)[]} */ ...path) => ({ entry: { type: "result" }, path });
const resultIn = (/** @type {Entry[]} */ entries = []) =>
  entries.find(({ type }) => type === "result");

/** @type {(widget: Item, slip: Slip) => Item[]} */
export function count({ items = [], data }, slip) {
  const { words, all_points: all } = data;
  const { hand, draft } = slip;
  /** @type {number[]} */
  const round = data.round ?? [];
  /** @type {Values} */
  const result = resultIn(draft.entries) ?? {};
  const opened = resultIn(draft.opened);
  const declared = hand.recorded.filter(({ type }) => type === "meld");
  const holders = Object.fromEntries(
    [...(result.marriages ?? []), ...declared].map(({ suit, seat }) => [suit, seat]),
  );
  const worth = (/** @type {number} */ seat) =>
    data.marriages.reduce(
      (/** @type {number} */ sum, /** @type {[string, number]} */ [suit, points]) =>
        sum + (holders[suit] === seat ? points : 0),
      0,
    );

  const called = (/** @type {number} */ seat) => result.card_points?.[seat] ?? null;
  const asOpened = (/** @type {number} */ seat) =>
    opened && opened.card_points[seat] === called(seat);
  /** More than the pack holds may have a marriage in it that nobody has marked. */
  const isTooMuch = (/** @type {number[]} */ counted) =>
    counted.reduce((sum, each) => sum + each, 0) > all;
  /** Whether a seat's number includes its marriages. Undefined where only the table can say. */
  function included(/** @type {number} */ seat) {
    if (!worth(seat) || (called(seat) ?? 0) < worth(seat)) return false;
    if (asOpened(seat) && !isTooMuch(opened?.card_points)) return false;
    return called(seat) > all || (result._included?.[seat] ?? undefined);
  }
  const points = hand.names.map((_, seat) => {
    if (!round.includes(seat)) return 0;
    return included(seat) ? called(seat) - worth(seat) : called(seat);
  });
  const uncounted = round.filter((seat) => points[seat] === null);
  const rest = uncounted.length === 1 ? points.reduce((left, each) => left - each, all) : null;

  const restIsNone = rest === 0 && result.made !== true;
  const doubtful = round.filter(
    (seat) => (points[seat] ?? Number(!restIsNone)) === 0 && !data.tricks?.[seat],
  );
  /** @returns {boolean | undefined} */
  function isBolt(/** @type {number} */ seat) {
    const stands = points[seat] === null ? round.every(asOpened) : asOpened(seat);
    const before =
      opened?.no_tricks?.includes(seat) ??
      (doubtful.includes(seat) && (data.exact || points[seat] === 0));
    return (
      (doubtful.includes(seat) ? result._bolts?.[seat] : null) ??
      (stands ? Boolean(before) : undefined)
    );
  }

  slip.finishers.push((entries) => {
    const bolts = round.filter(isBolt).sort();
    const stated = doubtful.length || bolts.length || opened?.no_tricks;
    Object.assign(resultIn(entries) ?? {}, {
      card_points: points,
      no_tricks: stated ? bolts : null,
    });
  });

  const cheapest = Math.min(...data.marriages.map((/** @type {number[]} */ [, each]) => each));
  const mayHideMarriage = (/** @type {number} */ seat) =>
    isTooMuch(points) && !worth(seat) && called(seat) >= cheapest && words.has_marriage;

  for (const cell of items[0].items ?? []) {
    const seat = cell.at.path[1];
    if (seat === undefined) continue;
    if (rest !== null && uncounted[0] === seat)
      Object.assign(cell, { required: false, default: Math.max(rest, 0) });
    const split = worth(seat) > 0 && `${included(seat) ? points[seat] : ""}+${worth(seat)}`;
    cell.badge = isBolt(seat) ? words.bolt : split || mayHideMarriage(seat);
    cell.also = (/** @type {Draft} */ changed) => {
      for (const member of ["_included", "_bolts"]) put(changed, at(member, seat), undefined);
    };
  }
  /** @type {(member: string, seat: number, value: unknown, label: string, yes: string, no: string) => Item} */
  const question = (member, seat, value, label, yes, no) => ({
    ...slip.bind({
      is: "choice",
      look: "prompt",
      at: at(member, seat),
      label: fill(label, { name: hand.names[seat], points: called(seat) }),
      options: [
        { value: true, label: yes },
        { value: false, label: no },
      ],
    }),
    value,
  });
  return [
    marriages(data, holders, declared, slip),
    ...items,
    ...round.map((seat) =>
      question(
        "_included",
        seat,
        included(seat),
        words.is_included,
        words.included,
        words.not_included,
      ),
    ),
    ...doubtful.map((seat) =>
      question("_bolts", seat, isBolt(seat), words.is_bolt, words.bolt, words.no_bolt),
    ),
  ];
}

/**
 * A tap gives a marriage to the declarer, and each further tap passes it to the left.
 * @type {(data: Values, holders: Record<string, number>, declared: Entry[], slip: Slip) => Item}
 */
function marriages({ marriages: worths, round, words }, holders, declared, slip) {
  const control = slip.bind({ is: "marriages", at: at("marriages"), required: false });
  function onPick(/** @type {string} */ suit) {
    const others = (control.value ?? []).filter((/** @type {Values} */ each) => each.suit !== suit);
    const seat = round[round.indexOf(holders[suit]) + 1];
    const held = seat === undefined ? others : [...others, { seat, suit }];
    slip.answer(control, held.length ? held : undefined);
  }
  const option = (/** @type {[string, number]} */ [suit, points]) => ({
    value: suit,
    disabled: control.idle || declared.some((meld) => meld.suit === suit),
    label: [
      suit === "aces"
        ? h("span", { class: "small" }, words.aces)
        : h("span", { role: "img", "aria-label": suitName(suit) }, suitMark(suit)),
      fit(slip.hand.names[holders[suit]] ?? points, slip.hand),
    ],
  });
  control.told = Object.entries(holders)
    .map(
      ([suit, seat]) =>
        `${suit === "aces" ? words.aces : suitName(suit)}: ${slip.hand.names[seat]}`,
    )
    .join(", ");
  control.view = () =>
    h(
      "div",
      { class: "marriages" },
      labelled(
        words.marriages_help,
        choices({
          label: words.marriages,
          options: worths.map(option),
          value: Object.keys(holders),
          onPick,
          even: true,
        }),
      ),
    );
  return control;
}
