// Opens a kind's form on a hand that exists, or was forgotten. It stores nothing itself.

import { problemOf, request } from "../api.js";
import { draw, h, icon } from "../dom.js";
import { gettext } from "../words.js";
import { dealerButton, dealt, handOf, loadForm } from "./form.js";

/** @import {Entry, Game, Values} from "../types.js" */
/** @typedef {{next: Values | null, texts: string[], closed: boolean, refusal: string | null}} Outlook */

/**
 * How the rules read a hand, were it in the place of `row`, or else at the end of the sheet.
 * @param {Game} game
 * @param {Entry[]} entries
 * @param {string | null} [row]
 * @returns {Promise<Outlook | null>} Null without a connection.
 */
export async function outlookFor(game, entries, row = null) {
  try {
    return await request("POST", `/games/${game.id}/outlook`, { entries, row });
  } catch (error) {
    problemOf(error);
    return null;
  }
}

/**
 * @param {HTMLElement} host
 * @param {object} task
 * @param {Game} task.game
 * @param {Entry[]} task.entries The hand from its deal, or nothing for a forgotten hand.
 * @param {string | null} [task.row] The row that it replaces, or goes before.
 * @param {number} [task.fixed] How many of the first entries cannot be changed.
 * @param {(entries: Entry[] | null) => unknown} task.onChange Gets the whole hand, or null while it is half typed.
 */
export async function editHand(host, { game, entries, row = null, fixed = 0, onChange }) {
  const form = await loadForm(game.kind);
  let recorded = entries.slice(0, fixed);
  let outlook = await outlookFor(game, recorded, row);
  let next = outlook?.next ?? game.next;
  let dealer = entries[0]?.dealer ?? next.dealer ?? game.players.length - 1;
  let typing = false;
  /** @type {object} */
  let draft;
  /** @type {object | null} A reopened draft that took none of the entries, so is not half typed. */
  let empty = null;
  /** @type {Entry[]} What followed the entry that is being entered again. */
  let later = [];

  const hand = () =>
    handOf(
      game,
      { recorded, dealer, next, fresh: Boolean(outlook?.next), ahead: 0 },
      {
        editing: true,
        redraw,
        set(change) {
          draft = { ...draft, ...change };
          typing = true;
          redraw();
        },
        record: (more) => restart([...recorded, ...dealt(form, draft, hand(), more)]),
      },
    );

  /**
   * @param {Entry[]} kept
   * @param {object} [reopened]
   */
  async function restart(kept, reopened) {
    [recorded, outlook, typing] = [kept, null, Boolean(reopened)];
    draft = reopened ?? form.start(hand());
    if (host.hasChildNodes()) redraw();
    const answer = await outlookFor(game, kept, row);
    if (kept !== recorded) return;
    [outlook, next] = [answer, answer?.next ?? next];
    if (!typing) draft = form.start(hand());
    redraw();
  }

  /** @param {number} seat */
  function changeDealer(seat) {
    dealer = seat;
    restart(
      recorded.map((entry, place) => (place ? entry : { ...entry, dealer })),
      draft,
    );
  }

  /** @param {Entry[]} more The entries that follow the fixed ones. */
  function reopen(more) {
    [recorded, later] = [entries.slice(0, fixed), []];
    if (host.hasChildNodes()) outlook = null;
    const opened = more.length ? form.reopen(more, hand()) : null;
    empty = opened?.kept.length === more.length ? opened.draft : null;
    return restart([...recorded, ...(opened?.kept ?? [])], opened?.draft);
  }

  /**
   * @param {number} place
   * @param {Entry[]} whole
   */
  function enterAgain(place, whole) {
    later = [...whole.slice(place + 1), ...later];
    restart(recorded.slice(0, place));
  }

  /** @param {Entry[]} whole */
  function recordedView(whole) {
    const line = (/** @type {string} */ text, /** @type {number} */ place) =>
      h(
        "li",
        {},
        place < Math.max(fixed, 1)
          ? text
          : h(
              "button",
              { class: "quiet", onclick: () => enterAgain(place, whole) },
              text,
              icon("edit"),
            ),
      );
    return h(
      "div",
      { class: "labelled", hidden: recorded.length <= Math.max(fixed, 1) },
      h(
        "ol",
        { class: "entries", "aria-label": gettext("Recorded so far") },
        outlook?.texts.map(line),
      ),
      h(
        "button",
        { onclick: () => restart(recorded.slice(0, -1)) },
        gettext("Take back the last entry"),
      ),
    );
  }

  /** @param {Entry[]} whole */
  function laterView(whole) {
    return h(
      "div",
      { class: "notice labelled" },
      h(
        "p",
        {},
        gettext(
          "Entries set aside: {count}. Enter this one again, or leave it out, then put them back.",
          { count: later.length },
        ),
      ),
      h(
        "div",
        { class: "choices" },
        h(
          "button",
          { onclick: () => reopen([...whole, ...later].slice(fixed)) },
          gettext("Put them back"),
        ),
        h("button", { onclick: () => reopen(whole.slice(fixed)) }, gettext("Drop them")),
      ),
    );
  }

  function redraw() {
    const now = hand();
    const redealt = recorded.at(-1)?.type === "redeal";
    const closed = outlook?.next
      ? outlook.closed
      : redealt || (recorded.length > 0 && form.closes(recorded, now));
    const rest = closed ? null : form.entries(draft, now);
    const whole = rest ? [...recorded, ...dealt(form, draft, now, rest)] : recorded;
    host.classList.add("hand");
    draw(
      host,
      h("div", { class: "dealer-line" }, dealerButton(now, fixed ? null : changeDealer)),
      recordedView(whole),
      h("p", { class: "notice error", hidden: !outlook?.refusal }, outlook?.refusal),
      h("div", { class: "hand-form" }, !closed && form.view(draft, now)),
      later.length > 0 && laterView(whole),
    );
    const ready = rest || (recorded.length > fixed && (closed || !touched()));
    onChange(ready && !later.length ? whole : null);
  }

  const touched = () =>
    draft !== empty && JSON.stringify(draft) !== JSON.stringify(form.start(hand()));

  await reopen(entries.slice(fixed));
}
