// Opens a kind's form on a hand that exists, or was forgotten. Any entry can be changed in its
// place, taken out, or have another put before it. It stores nothing itself.

import { draw, h, icon } from "../dom.js";
import { outlookFor } from "../questions.js";
import { same } from "../storage.js";
import { gettext } from "../words.js";
import {
  carriedOn,
  continuing,
  dealtScreen,
  inPlaceOfOpened,
  isBare,
  isClosed,
  reopen,
  summary,
  withDealt,
} from "./hands.js";
import { handOf } from "./kit.js";
import { wrongSum } from "./numbers.js";
import { askDealt, pointAt, rowName } from "./rows.js";
import { Slip } from "./slip.js";
import { dealerButton, footView, screenView } from "./view.js";

/** @import {Entry, Game} from "../types.js" */
/** @import {At, Draft, Form} from "./kit.js" */
/** @import {Outlook} from "../questions.js" */

/**
 * Who dealt a forgotten hand, to judge by the hand that follows it.
 * @param {Game} game
 * @param {string | null} row
 */
function dealerBefore({ rows, next, players }, row) {
  const place = rows.findIndex(({ id }) => id === row);
  const following = rows
    .slice(place < 0 ? rows.length : place)
    .find((each) => each.dealer !== null);
  if (!following) return next.dealer ?? players.length - 1;
  return (Number(following.dealer) + players.length - 1) % players.length;
}

/**
 * @param {HTMLElement} host In an open dialog, and followed by its foot.
 * @param {object} task
 * @param {Form} task.form
 * @param {Game} task.game
 * @param {Entry[]} task.entries The hand from its deal, or nothing for a forgotten hand.
 * @param {string | null} [task.row] The row that it replaces, or goes before.
 * @param {boolean} [task.inserted] Whether it goes before that row.
 * @param {number} [task.dealer] Of a hand with no entries, if it is known.
 * @param {number} [task.at] The entry to open, if not the last.
 * @param {At["path"]} [task.member] What was refused in that entry, as far as is known.
 * @param {number} [task.fixed] How many of the first entries cannot be changed.
 * @param {(entries: Entry[] | null) => unknown} task.onChange Gets the whole hand, or null while it is half typed.
 */
export function editHand(host, task) {
  const { form, game, entries, row = null, inserted = false, at, fixed = 0, onChange } = task;
  let whole = entries;
  let dealer = whole[0]?.dealer ?? task.dealer ?? dealerBefore(game, row);
  /** @type {{from: number, to: number, draft: Draft | null}} The draft stands for `whole[from:to]`. */
  let open = { from: 0, to: 0, draft: null };
  let chosen = task.dealer !== undefined;
  let next = game.next;
  /** @type {Map<string, Outlook | null>} */
  const outlooks = new Map();
  let shownScreen = "";

  /** @param {Entry[]} hand */
  function outlook(hand) {
    const question = JSON.stringify(hand);
    if (!outlooks.has(question)) {
      outlooks.set(question, null);
      outlookFor(game, { entries: hand, row, inserted, explain: true }).then((answer) => {
        if (answer) outlooks.set(question, answer) && redraw();
      });
    }
    return outlooks.get(question);
  }

  function hand() {
    const recorded = whole.slice(0, open.from);
    const known = outlook(recorded)?.next;
    next = known ?? next;
    if (!whole.length && !open.draft?.entries.length && !chosen) dealer = known?.dealer ?? dealer;
    return handOf(
      game,
      { recorded, dealer, next, fresh: Boolean(known), waiting: [] },
      {
        editing: true,
        followed: open.to < whole.length,
        set(draft) {
          open = { ...open, draft };
          redraw();
        },
        record(made) {
          whole = including(made);
          const place = whole.indexOf(made[made.length - 1]) + 1;
          if (place < whole.length || isClosed(form, hand(), whole)) change(place - 1);
          else add(place, open.draft, made);
        },
      },
    );
  }

  /** The hand as it would be saved, or null while part of it is half typed. */
  function edited() {
    const { from, to, draft } = open;
    if (!draft || (from === to && !draft.entries.length)) return whole.length ? whole : null;
    const made = new Slip(form, hand(), draft).entries;
    return made && including(made);
  }

  /** @param {Entry[]} made By the open draft. */
  function including(made) {
    const own = open.draft ? inPlaceOfOpened(new Slip(form, hand(), open.draft), made) : made;
    return [...whole.slice(0, open.from), ...own, ...whole.slice(open.to)];
  }

  /** @type {(place: number, member?: At["path"]) => void} */
  function change(place, member) {
    open = reopen(form, hand(), whole, place, fixed);
    if (member && open.draft) pointAt(new Slip(form, hand(), open.draft), whole[place], member);
    redraw();
    const [list, line] = [".steps", ".steps [aria-current=true]"].map((each) =>
      host.querySelector(each),
    );
    if (list && line instanceof HTMLElement) list.scrollTop = line.offsetTop - line.offsetHeight;
  }

  /** @type {(place: number, saved?: Draft | null, made?: Entry[]) => void} */
  function add(place, saved = null, made = []) {
    open = { from: place, to: place, draft: null };
    const dropped = [...made, ...(saved?.opened ?? [])];
    const next = continuing(form, hand(), whole);
    // The entries so far may not show yet that the cards are being followed.
    for (const way in form.ways) next.notes[way] ||= saved?.notes[way];
    open.draft = carriedOn(form, hand(), saved, dropped, next);
    redraw();
  }

  /** What is half typed is dropped, and what is whole is kept. */
  const then = (/** @type {() => unknown} */ act) => () => {
    whole = edited() ?? whole;
    act();
  };

  function remove() {
    whole = [...whole.slice(0, open.from), ...whole.slice(open.to)];
    if (open.from < whole.length) change(open.from);
    else add(whole.length);
  }

  /** @param {number} seat */
  function changeDealer(seat) {
    [dealer, chosen] = [seat, true];
    whole = whole.map((entry, place) => (place ? entry : { ...entry, dealer }));
    if (open.to === 1) change(0);
    else redraw();
  }

  async function changeDealt() {
    const [now, { draft }] = [edited() ?? whole, open];
    const cards = await askDealt(form, hand(), now.length ? now : (draft?.entries ?? []));
    if (!cards) return;
    if (!now.length && draft) return hand().set(withDealt(draft, cards));
    whole = [{ ...now[0], ...cards }, ...now.slice(1)];
    change(whole.length - 1);
  }

  /** @param {Entry[]} shown */
  function stepsView(shown) {
    const { from, to } = open;
    const texts = outlook(shown)?.texts ?? [];
    const end = shown.length - (whole.length - to);
    const line = (/** @type {Entry} */ _, /** @type {number} */ place) =>
      h(
        "li",
        { "aria-current": place >= from && place < end },
        h(
          "button",
          { class: "quiet", disabled: place < fixed, onclick: then(() => change(place)) },
          h(
            "span",
            { class: "name" },
            texts[place] ?? (summary(form, hand(), shown.slice(0, place + 1)) || "…"),
          ),
          icon("edit"),
        ),
      );
    /** @type {(label: string, possible: boolean, onclick: () => unknown) => HTMLElement} */
    const tool = (label, possible, onclick) => h("button", { disabled: !possible, onclick }, label);
    const changeable = from > 0 && to > from;
    return [
      h("ol", { class: "steps", "aria-label": gettext("Entries") }, shown.map(line)),
      h(
        "div",
        { class: "choices small" },
        tool(gettext("Take it out"), changeable, remove),
        tool(
          gettext("Add before"),
          changeable,
          then(() => add(from)),
        ),
        tool(
          gettext("Add at the end"),
          !isClosed(form, hand(), shown) && from < whole.length,
          then(() => add(whole.length)),
        ),
      ),
    ];
  }

  /**
   * A new entry of any number of cards needs a tap to end it, before the next can be added.
   * @param {Slip} slip
   */
  function saveView({ live, screen, entries: made, hand: owner }) {
    if (!live || !screen.save || open.from < open.to) return null;
    return h("button", { disabled: !made, onclick: () => made && owner.record(made) }, screen.save);
  }

  function redraw() {
    const now = edited();
    const slip = open.draft && new Slip(form, hand(), open.draft);
    const first = whole.length > 1 && isBare(form, whole[0]) && open.to > open.from ? 1 : 0;
    const isAll = open.from <= first && open.to === whole.length && (!whole.length || !slip?.live);
    host.classList.add("hand", "editing");
    draw(
      host,
      h(
        "div",
        { class: "top-line" },
        dealerButton(hand(), fixed ? null : changeDealer),
        !fixed &&
          dealtScreen(form) &&
          h("button", { onclick: changeDealt }, rowName(form, "dealt")),
      ),
      h("div", { class: "labelled", hidden: isAll }, !isAll && stepsView(now ?? whole)),
      h(
        "div",
        { class: "labelled" },
        slip && [screenView(slip), h("div", { class: "save-bar" }, saveView(slip), footView(slip))],
      ),
      h(
        "p",
        { class: "verdict negative", role: "status" },
        now && !same(now, entries) && outlook(now)?.refusal,
        slip && !slip.focus?.prompt && wrongSum(slip),
      ),
    );
    onChange(now);
    // The keys open in reach, as at the table. But until a step is chosen, its list comes first.
    const keys = host.querySelector(".keypad, .pad");
    if (slip?.screen.name !== shownScreen && (keys || at !== undefined)) {
      host.scrollIntoView(false);
      // A pack is too tall to be seen whole, and its title says which trick this is.
      if (!keys) host.querySelector(".hand-form > *")?.scrollIntoView({ block: "nearest" });
    }
    shownScreen = slip?.screen.name;
  }

  if (whole.length)
    change(Math.min(Math.max(at ?? Infinity, fixed), whole.length - 1), task.member);
  else add(0);
}
