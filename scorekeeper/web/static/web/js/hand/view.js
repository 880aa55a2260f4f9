// Draws any form. Nothing here changes its size with an answer, so no key moves under a finger.

import { cardPad, playingCard, suitMark, suitName } from "../cards.js";
import { choices } from "../controls.js";
import { ask, choose } from "../dialogs.js";
import { h, icon } from "../dom.js";
import { gettext } from "../words.js";
import { cell, counter, lone, numberPad } from "./numbers.js";
import { fit, headed, laidCards, lay } from "./pieces.js";
import { given } from "./slip.js";

/** @import {Child} from "../dom.js" */
/** @import {Values} from "../types.js" */
/** @import {Hand, Item} from "./kit.js" */
/** @import {Slip} from "./slip.js" */
/** @import {View} from "./kit.js" */

/** @type {Record<string, View>} */
const VIEWS = { choice, number: lone, counter, cards, key, note, group, grid, tabs };

/** @type {(items: Item[] | undefined, slip: Slip) => Child[]} */
const viewAll = (items = [], slip) =>
  items.map(
    (item) => item.look !== "prompt" && (item.view ? item.view() : VIEWS[item.is](item, slip)),
  );

/** It lies over keys that are off until something is chosen. */
const whichView = () => h("p", { class: "notice" }, gettext("Tap what to change"));

/**
 * A screen, but for its foot.
 * @param {Slip} slip
 * @param {{first?: Child, last?: Child}} [line] The top line's ends, where the screen has no title.
 */
export function screenView(slip, { first, last } = {}) {
  const { screen, focus } = slip;
  const title = fit(screen.title ?? "", slip.hand);
  const onclick = () => slip.press({ notes: { screen: screen.back } });
  const shared = focus && !screen.items.includes(focus);
  const top = [
    screen.back && h("button", { class: "title", onclick }, icon("back"), title),
    !screen.back && (screen.title ? h("h2", { class: "title" }, title) : first),
    ...viewAll(screen.tools, slip),
    last,
  ].filter(Boolean);
  return h(
    "div",
    { class: "hand-form", "data-screen": screen.name },
    top.length > 0 && h("div", { class: "top-line" }, ...top),
    ...viewAll(screen.items, slip),
    (shared || screen.pad.length > 0) &&
      h(
        "fieldset",
        { class: screen.pad.length ? "pad shared" : "pad", disabled: shared && slip.waits },
        ...(shared ? numberPad(focus, slip) : viewAll(screen.pad, slip)),
        shared && slip.waits && whichView(),
      ),
  );
}

/**
 * What takes the place of Save: a question that holds it up, or the ways out of a screen.
 * @param {Slip} slip
 */
export function footView(slip) {
  const question = slip.controls.find(({ look, blank }) => look === "prompt" && blank);
  if (question) return h("div", { class: "question" }, choice({ ...question, look: "even" }, slip));
  const { exits } = slip.screen;
  return exits.length ? h("div", { class: "choices exits" }, ...viewAll(exits, slip)) : null;
}

/**
 * Says who deals. With `onPick`, a tap changes it.
 * @param {Hand} hand
 * @param {((dealer: number) => unknown) | null} onPick
 */
export function dealerButton(hand, onPick) {
  const { names, dealer } = hand;
  const label = fit(gettext("{name} deals", { name: names[dealer] }), hand);
  if (!onPick) return h("p", { class: "dealer muted", "data-dealer": dealer }, label);
  async function pick() {
    const seat = await choose(
      gettext("Who deals?"),
      names.map((name, value) => ({ value, label: name })),
    );
    if (seat !== null) onPick?.(seat);
  }
  return h(
    "button",
    { class: "dealer quiet", "data-dealer": dealer, onclick: pick },
    label,
    icon("down"),
  );
}

/** @type {(option: Values, slip: Slip) => HTMLElement} */
const face = ({ suit, label }, { hand }) => (suit ? suitMark(suit) : fit(label, hand));

/** @type {View} */
function choice(control, slip) {
  const { label, look, options, locked, idle } = control;
  const shown = options.find((/** @type {Values} */ each) =>
    control.answered ? each.pressed : given(control.default) && each.value === control.default,
  );
  /** @param {Values | null} option */
  const onPick = (option) =>
    option &&
    slip.answer(control, option.pressed && !control.required ? undefined : option.value, {
      at: option.at,
    });
  const buttons = (/** @type {(option: Values) => unknown} */ pick) =>
    choices({
      label: label ?? options[0].label,
      options: options.map((/** @type {Values} */ option) => ({
        value: option,
        label: face(option, slip),
        name: option.name ?? (option.suit && suitName(option.suit)),
        class: option.look,
        disabled: locked || idle,
      })),
      value: shown,
      onPick: pick,
    });
  if (look === "toggle") return buttons(onPick).firstElementChild;
  if (look !== "menu") return headed(control, buttons(onPick));
  const open = () =>
    ask(label, (done) => h("div", { class: "labelled pad" }, buttons(done))).then(onPick);
  const name = shown ? `${label}: ${shown.label}` : label;
  const attributes = { class: "menu-choice", "aria-label": name, disabled: locked, onclick: open };
  return h("button", attributes, fit(shown?.label ?? label, slip.hand), icon("down"));
}

/** @type {View} */
function key(item, slip) {
  const attributes = {
    class: `${item.look ?? ""} ${item.icon ? "square" : ""}`,
    "aria-label": item.name ?? (item.suit && suitName(item.suit)),
    "aria-pressed": item.pressed,
    disabled: Boolean(item.disabled),
    onclick: () => slip.press(item),
  };
  return h(
    "button",
    attributes,
    item.icon ? icon(item.icon) : item.suit ? face(item, slip) : item.label,
  );
}

/** @type {View} */
function note({ label, look, cards: shown, badge }) {
  return h(
    "div",
    { class: `note ${look ?? ""}` },
    shown &&
      h(
        "div",
        { class: "cards" },
        shown.map((/** @type {string} */ card) => playingCard(card)),
      ),
    label && h("span", {}, label),
    badge && h("span", { class: "badge warning" }, badge),
  );
}

/** @type {View} */
function group(item, slip) {
  const { items = [], label } = item;
  const attributes = { role: "group", "aria-label": label };
  if (!items.some((each) => each.is === "number"))
    return headed(item, h("div", { class: "choices", ...attributes }, ...viewAll(items, slip)));
  const cells = items.map((each) => cell(each, slip, fit(each.label, slip.hand)));
  const layout = items.length === 3 || items.length > 4 ? "fields three" : "fields";
  return headed(item, h("div", { class: layout, ...attributes }, cells));
}

/** @type {View} */
function grid({ items = [] }, slip) {
  const { names } = slip.hand;
  const seatOf = (/** @type {Item} */ { at }) => at.entry.seat ?? at.path.at(-1);
  const line = (/** @type {Item} */ { label, items: numbers = [] }) =>
    h(
      "tr",
      {},
      h("th", { scope: "row" }, label),
      [...numbers]
        .sort((one, other) => seatOf(one) - seatOf(other))
        .map((each) => h("td", {}, cell(each, slip))),
    );
  const heads = names.map((name) => h("th", { scope: "col" }, fit(name, slip.hand)));
  return h(
    "table",
    { class: "tally" },
    h("thead", {}, h("tr", {}, h("td"), heads)),
    h("tbody", {}, items.map(line)),
  );
}

/** @type {View} */
function tabs(item, slip) {
  const { items = [], label } = item;
  const isFlat = (/** @type {Item} */ page) => page.items?.every((each) => each.is === "number");
  const options = items.map((page, value) => ({
    value,
    label: [
      fit(page.label, slip.hand),
      slip.ending && !isFlat(page) && slip.isAnswered(page) && icon("check"),
    ],
  }));
  const onPick = (/** @type {number} */ tab) =>
    slip.press({ notes: { tab, focus: null, text: null } });
  const page = items[slip.tab(item)];
  return h(
    "div",
    { class: isFlat(page) ? "hand-form" : "hand-form whose" },
    items.length > 1 &&
      choices({ label, options, value: slip.tab(item), onPick, even: items.length < 4 }),
    ...(isFlat(page) ? [group({ ...page, look: "bare" }, slip)] : viewAll(page.items, slip)),
  );
}

/** @type {View} */
function cards(control, slip) {
  const { pack, value, single, most } = control;
  /** @type {string[]} */
  const laid = [value ?? []].flat().filter(Boolean);
  const gone = [...(control.gone ?? []), ...(single ? [] : laid)];
  const shut = control.locked || (!single && laid.length >= most);
  const pad = cardPad({
    pack,
    gone: shut ? pack : gone,
    chosen: single ? laid : [],
    twins: control.in_line,
    onPick: (card) => lay(control, slip, card),
  });
  // A question about a card lies over the pad, which keeps its room.
  const over = viewAll(control.items, slip).filter(Boolean);
  return headed(
    control,
    !single && laidCards(control, slip),
    h(
      "div",
      { class: `pack pack-${pack.length}` },
      pad,
      over.length > 0
        ? h("div", { class: "hand-form" }, ...over)
        : shut && slip.hand.editing && !control.locked && !control.in_line && whichView(),
    ),
  );
}
