// Help at the table: card values, melds and this table's house rules.

import { persist } from "../api.js";
import { playingCard } from "../cards.js";
import { ask } from "../dialogs.js";
import { h } from "../dom.js";
import { enquire } from "../questions.js";
import { gettext, points } from "../words.js";

/** @typedef {{text: string | null, points: number | null, cards: string[]}} Item */
/** @typedef {{label: string, value: string, description: string, notable: boolean}} HouseRule */
/** @typedef {{topics: {title: string, items: Item[]}[], house_rules: HouseRule[]}} Help */

/** @param {import("../types.js").Game} game */
export async function showHelp(game) {
  /** @type {{help: Help}} */
  const { help } = await persist(() => enquire(game, "form"));
  const [notable, usual] = [true, false].map((wanted) =>
    help.house_rules.filter((rule) => rule.notable === wanted),
  );
  // With none that stands out, there is nothing to fold the others under.
  const [first, rest] = notable.length ? [notable, usual] : [usual, []];
  ask(gettext("Help"), () => [
    ...help.topics.map(({ title, items }) =>
      section(title, h("ul", { class: "card" }, items.map(item))),
    ),
    first.length > 0 &&
      section(
        gettext("House rules"),
        rules(first),
        rest.length > 0 &&
          h("details", {}, h("summary", {}, gettext("The other rules")), rules(rest)),
      ),
  ]);
}

/** @type {(title: string, ...content: import("../dom.js").Child[]) => HTMLElement} */
const section = (title, ...content) =>
  h("section", { class: "help" }, h("h3", {}, title), ...content);

/** @param {Item} item */
function item({ text, points: worth, cards }) {
  const faces = cards.map((card) => playingCard(card));
  return h(
    "li",
    { class: text ? "worded" : "tile" },
    text && h("span", {}, text),
    cards.length > 0 && h("span", { class: "cards" }, faces),
    worth !== null && h("b", { class: worth < 0 && "negative" }, points(worth)),
  );
}

/** @param {HouseRule[]} listed */
const rules = (listed) =>
  h(
    "ul",
    { class: "card" },
    listed.map(({ label, value, description }) =>
      h(
        "li",
        { class: "worded rule" },
        h("span", {}, `${label}: `, h("b", {}, value)),
        h("small", { class: "muted" }, description),
      ),
    ),
  );
