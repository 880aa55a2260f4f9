// Pinochle's melds, each drawn as its cards between a key for either player.

import { playingCard, rankName } from "../../cards.js";
import { h } from "../../dom.js";
import { matches } from "../facts.js";
import { fit } from "../pieces.js";

/** @import {Item} from "../kit.js" */
/** @import {Slip} from "../slip.js" */

/** @type {(widget: Item, slip: Slip) => Item[]} */
export function melds({ items = [], data }, slip) {
  const { hand, draft } = slip;
  /** @type {(key: Item, meld: string, label: string, seat: number, points: number) => HTMLElement} */
  function keyView(key, meld, label, seat, points) {
    const isThis = (/** @type {import("../../types.js").Entry} */ entry) =>
      matches(entry, { type: "meld", seat, name: meld });
    const times = hand.recorded.filter(isThis).length;
    const attributes = {
      class: key.look,
      "aria-pressed": hand.editing ? draft.entries.some(isThis) : null,
      onclick: () => slip.press(key),
    };
    return h(
      "button",
      attributes,
      h("span", { class: "unseen" }, `${label}: `),
      h("b", {}, `+${points}`),
      " ",
      fit(key.label, hand),
      times > 0 && h("span", { class: "times" }, `×${times}`),
    );
  }
  /** A card with no suit is of trumps, or of any one suit. */
  const card = (/** @type {string} */ face, /** @type {boolean} */ trump) =>
    /[SCDH]$/.test(face)
      ? playingCard(face)
      : h(
          "span",
          { class: trump ? "playing-card winning" : "playing-card" },
          h("b", {}, rankName(face)),
        );
  /** @type {(offer: Item, place: number) => HTMLElement} */
  function tile({ label, items: keys = [] }, place) {
    const { name, faces, trump, points } = data.melds[place];
    const [left, right] = keys.map((key, seat) =>
      keyView(key, name, label, seat, data.offers?.[place].seat_points[seat] ?? points),
    );
    const picture = h(
      "div",
      { class: "cards", "aria-hidden": true },
      faces.map((/** @type {string} */ face) => card(face, trump)),
    );
    const caption = h("small", {}, label);
    return h(
      "div",
      { role: "group", "aria-label": label, "data-meld": name },
      left,
      picture,
      right,
      caption,
    );
  }
  return [{ is: "melds", items, view: () => h("div", { class: "meld-cards" }, items.map(tile)) }];
}
