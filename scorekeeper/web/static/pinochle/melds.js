// A key for each meld and each player, and the dix that may be turned for trump.

import { cardName, cardPad, SUITS } from "../web/js/cards.js";
import { choose } from "../web/js/dialogs.js";
import { h, icon } from "../web/js/dom.js";
import { say } from "../web/js/words.js";
import { bounced, meldsOf, openHand } from "./draft.js";

/** @import {Entry, Values} from "../web/js/types.js" */
/** @import {Draft, Hand} from "./draft.js" */

/** @param {Entry} meld */
export const meldName = ({ name, cards }) =>
  name ? say(`pinochle.${name}`) : cards.map(cardName).join(", ");

/**
 * @param {Draft} draft
 * @param {Hand} hand
 */
export function meldKeys(draft, hand) {
  const laid = meldsOf(draft, hand);
  const known = openHand(hand) !== null;
  /** @type {(seat: number, offer: Values) => HTMLElement} */
  const key = (seat, { name, points, seat_points: now, seats }) => {
    const times = laid.filter((meld) => meld.seat === seat && meld.name === name).length;
    return h(
      "button",
      {
        class: known && hand.fresh && !seats.includes(seat) ? "untimely" : null,
        "data-meld": name,
        onclick: () => bounced(`${seat} ${name}`) || lay(draft, hand, { type: "meld", seat, name }),
      },
      h("small", {}, say(`pinochle.${name}`)),
      " ",
      h("b", {}, known ? now[seat] : points),
      times > 0 && h("span", { class: "pinochle-laid" }, ` ×${times}`),
    );
  };
  const player = (/** @type {string} */ name, /** @type {number} */ seat) =>
    h(
      "div",
      { class: `side-${seat}`, role: "group", "aria-label": say("pinochle.melds_of", { name }) },
      h("b", { class: "name" }, name),
      hand.next.melds.map((/** @type {Values} */ offer) => key(seat, offer)),
    );
  return h("div", { class: "pinochle-melds" }, hand.names.map(player));
}

/**
 * @param {Draft} draft
 * @param {Hand} hand
 * @param {Entry} meld
 */
async function lay(draft, hand, meld) {
  if (draft.melds) return hand.set({ melds: [...draft.melds, meld] });
  if (meld.name !== "dix" || !mayExchange(hand)) return hand.record([meld]);
  const exchange = await choose(say("pinochle.dix"), [
    { value: true, label: say("pinochle.exchange"), class: "primary" },
    { value: false, label: say("pinochle.show") },
  ]);
  if (exchange !== null) hand.record([{ ...meld, exchange }]);
}

/**
 * An exchange changes no score, so it is asked about only where cards are followed.
 * @param {Hand} hand
 */
function mayExchange(hand) {
  const turned = hand.recorded[0]?.turned;
  const taken = hand.recorded.some((entry) => entry.exchange);
  return (
    turned &&
    !turned.startsWith(hand.next.dix_rank) &&
    !taken &&
    openHand(hand)?.can_exchange !== false
  );
}

/**
 * @param {Draft} draft
 * @param {Hand} hand
 */
export function turnedDix(draft, hand) {
  const onPick = (/** @type {string} */ turned) =>
    draft.melds
      ? hand.set({ turned: turned === draft.turned ? null : turned })
      : hand.record([{ type: "deal", dealer: hand.dealer, turned }]);
  return h(
    "div",
    {
      class: "pinochle-dix",
      role: "group",
      "aria-label": say("pinochle.turned_dix"),
      hidden: hand.recorded.length > 0,
    },
    h("span", { class: "small" }, say("pinochle.turned_dix")),
    cardPad({
      pack: SUITS.map((suit) => hand.next.dix_rank + suit),
      chosen: draft.turned ? [draft.turned] : [],
      onPick,
    }),
  );
}

/**
 * The melds of a hand that is being corrected. A tap takes one out.
 * @param {Entry[]} melds
 * @param {Hand} hand
 */
export function meldList(melds, hand) {
  const item = (/** @type {Entry} */ meld, /** @type {number} */ place) => {
    const text = `${hand.names[meld.seat]}: ${meldName(meld)}`;
    const onclick = () => bounced("remove") || hand.set({ melds: melds.toSpliced(place, 1) });
    return h(
      "button",
      { "aria-label": say("pinochle.remove", { meld: text }), onclick },
      icon("close"),
      text,
    );
  };
  return h("div", { class: "menu" }, melds.map(item));
}
