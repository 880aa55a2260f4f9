// What the kit's views and the games' widgets are drawn from: names that fit, and laid cards.

import { cardName, playingCard } from "../cards.js";
import { h, icon } from "../dom.js";
import { fittedName } from "../sheet/header.js";
import { gettext } from "../words.js";

/** @import {Child} from "../dom.js" */
/** @import {Values} from "../types.js" */
/** @import {Hand, Item} from "./kit.js" */
/** @import {Slip} from "./slip.js" */
/** @import {View} from "./kit.js" */

/**
 * Words on one line. Where they do not fit, a player's name in them takes its short form.
 * @type {(words: string | number, hand: Pick<Hand, "names" | "shortNames">) => HTMLElement}
 */
export function fit(words, { names, shortNames }) {
  const text = String(words);
  const short = text
    .split(" + ")
    .map((part) => {
      const [name] = names
        .filter((each) => part.includes(each))
        .sort((one, other) => other.length - one.length);
      return name ? part.replace(name, () => shortNames[names.indexOf(name)]) : part;
    })
    .join(" + ");
  const isTeam = text.includes(" + ");
  if (short === text && !isTeam) return h("span", { class: "name" }, text);
  const fitted = fittedName({ name: text, short_name: short });
  fitted.classList.toggle("team", isTeam);
  return fitted;
}

/** @type {(item: Values, ...children: Child[]) => HTMLElement} */
export function headed({ label, look }, ...children) {
  const heading = label && h("p", { class: "eyebrow" }, label);
  return h("div", { class: `labelled ${look ?? ""}` }, heading, ...children);
}

/** @type {(possible: boolean, onclick: () => unknown) => HTMLElement} */
export const takeBack = (possible, onclick) =>
  h(
    "button",
    {
      class: "square",
      "aria-label": gettext("Take back a card"),
      "data-repeats": "count",
      disabled: !possible,
      onclick,
    },
    icon("undo"),
  );

/**
 * Lays a card in the first free place.
 * @type {(control: Item, slip: Slip, card: string) => unknown}
 */
export function lay(control, slip, card) {
  if (control.single) return slip.answer(control, card);
  const laid = [...(control.value ?? [])];
  laid[laid.includes(null) ? laid.indexOf(null) : laid.length] = card;
  return slip.answer(control, laid);
}

/**
 * The cards chosen so far: in places that a tap empties, or else in one line.
 * @type {View}
 */
export function laidCards(control, slip) {
  /** @type {(string | null)[]} */
  const laid = control.value ?? [];
  const without = (/** @type {number} */ place) => {
    const left = laid.map((card, at) => (at === place ? null : card));
    while (left.at(-1) === null) left.pop();
    return slip.answer(control, left.length ? left : undefined, { final: false });
  };
  if (!control.most || control.in_line) {
    const line = h(
      "div",
      { class: "cards", tabindex: 0 },
      h(
        "div",
        {},
        laid.map((card) => playingCard(card)),
      ),
    );
    return h(
      "div",
      { class: "card-line" },
      line,
      takeBack(laid.length > 0, () => without(laid.length - 1)),
    );
  }
  const free = [...laid, null].indexOf(null);
  const slot = (/** @type {unknown} */ _, /** @type {number} */ place) => {
    const card = laid[place] ?? null;
    const name = card && gettext("Take back {card}", { card: cardName(card) });
    return h(
      "li",
      { "aria-current": place === free },
      h(
        "button",
        {
          class: "quiet",
          "aria-label": name || gettext("Card {number}", { number: place + 1 }),
          disabled: !card,
          onclick: () => without(place),
        },
        playingCard(card),
      ),
      fit(control.captions?.[place] ?? control.slots?.[place] ?? place + 1, slip.hand),
    );
  };
  return h("ol", { class: "slots" }, Array.from({ length: control.most }, slot));
}
