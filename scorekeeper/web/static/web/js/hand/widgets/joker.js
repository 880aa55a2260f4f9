// Asks how each joker of a trick was played, as soon as it is laid.

import { SUITS } from "../../cards.js";
import { put } from "../slip.js";

/** @import {Values} from "../../types.js" */
/** @import {Draft, Item} from "../kit.js" */
/** @import {Slip} from "../slip.js" */

const at = (/** @type {(string | number)[]} */ ...path) => ({ entry: { type: "trick" }, path });

/** @type {(widget: Item, slip: Slip) => Item[]} */
export function calls({ items = [], data }, slip) {
  const [cards] = items;
  const { words } = data;
  /** @type {(string | null)[]} */
  const laid = cards.value ?? [];
  const places = [...laid.keys()]
    .filter((place) => data.jokers.includes(laid[place]))
    .slice(0, data.most_calls);
  const trick = slip.draft.entries.find(({ type }) => type === "trick");
  /** @type {(Values | null)[]} By the place of the card, while the entry lists only the jokers'. */
  const byPlace =
    trick?._calls ?? laid.map((_, place) => trick?.calls?.[places.indexOf(place)] ?? null);
  const namesSuit = (/** @type {number} */ place) =>
    place === 0 && data.roles_naming_suit.includes(byPlace[place]?.as);

  cards.also = (/** @type {Draft} */ draft, /** @type {string[]} */ now = []) => {
    put(draft, at("calls"), undefined);
    put(
      draft,
      at("_calls"),
      now.length
        ? now.map((card, place) => (card === laid[place] && byPlace[place]) || null)
        : undefined,
    );
  };
  cards.captions = laid.map(
    (_, place) => (places.includes(place) && words[byPlace[place]?.as]) || null,
  );
  slip.finishers.push((entries) => {
    const made = places.map((place) =>
      namesSuit(place) ? byPlace[place] : { as: byPlace[place]?.as },
    );
    if (made.length)
      Object.assign(entries.find(({ type }) => type === "trick") ?? {}, { calls: made });
  });

  const place = places.find((each) => !byPlace[each] || (namesSuit(each) && !byPlace[each]?.suit));
  if (place === undefined) return [cards];
  const worded = (/** @type {string} */ value) => ({ value, label: words[value] });
  /** @type {(member: string, label: string, options: Values[], required?: boolean) => Item} */
  const question = (member, label, options, required = true) =>
    slip.bind({
      is: "choice",
      look: "even",
      at: at("_calls", place, member),
      label,
      options,
      required,
    });
  // The suit comes last, because tapping it ends the call.
  cards.items = [
    question("as", words.how, data.roles.map(worded)),
    ...(namesSuit(place)
      ? [
          question("demand", words.demand, data.demands.map(worded), false),
          question(
            "suit",
            words.suit,
            SUITS.map((suit) => ({ value: suit, suit })),
          ),
        ]
      : []),
  ];
  return [cards];
}
