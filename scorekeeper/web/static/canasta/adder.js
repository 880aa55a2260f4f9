// Adds up cards a tap at a time, above a keypad for those who already have the sum.

import { rankName } from "../web/js/cards.js";
import { h, icon } from "../web/js/dom.js";
import { keypad } from "../web/js/keypad.js";
import { gettext, say } from "../web/js/words.js";
import { JOKER, RANKS } from "./pad.js";

/** @import {Sum} from "./draft.js" */

/**
 * @param {Sum} sum
 * @param {Record<string, number>} worth Points by rank.
 * @param {(sum: Sum) => unknown} onChange
 */
export function adder(sum, worth, onChange) {
  const { text, added } = sum;
  const takeBack = () => onChange({ text, added: added.slice(0, -1) });
  const key = (/** @type {number} */ points) => {
    const cards = caption([JOKER, "2", ...RANKS].filter((rank) => worth[rank] === points));
    const tapped = added.filter((each) => each === points).length;
    return h(
      "button",
      {
        "data-add": points,
        onclick: () => onChange({ text, added: [...added, points] }),
      },
      h("b", {}, `+${points}`),
      " ",
      h("small", {}, cards),
      tapped > 0 && h("span", { class: "canasta-tapped" }, ` ×${tapped}`),
    );
  };
  const values = [...new Set(Object.values(worth))].sort((a, b) => b - a);
  return [
    h(
      "div",
      { class: "canasta-adder", role: "group", "aria-label": say("canasta.adder") },
      values.map(key),
      h(
        "button",
        {
          class: "square",
          "aria-label": say("canasta.take_back"),
          disabled: !added.length,
          onclick: takeBack,
        },
        icon("undo"),
      ),
    ),
    keypad({
      text: added.length ? "" : text,
      minus: false,
      digits: 4,
      onType: (typed) =>
        added.length && !typed ? takeBack() : onChange({ text: typed, added: [] }),
    }),
  ];
}

/** @param {string[]} ranks */
function caption(ranks) {
  const names = ranks.map((rank) => (rank === JOKER ? gettext("Joker") : rankName(rank)));
  return names.length > 2 ? `${names[0]}–${names.at(-1)}` : names.join(", ");
}
