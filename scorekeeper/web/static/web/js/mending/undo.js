// Takes back the last thing entered, whether or not the server has it yet.

import { identify, problemOf } from "../api.js";
import { choose, toast } from "../dialogs.js";
import { h } from "../dom.js";
import { isBare } from "../hand/hands.js";
import { enquire } from "../questions.js";
import { lastWaiting } from "../table/batches.js";
import { gettext } from "../words.js";

/** @import {Scorer} from "../table/scorer.js" */
/** @import {Entry, Game} from "../types.js" */
/** @typedef {{row: string, entries: Entry[], texts: string[], dealer?: number | null}} Entered */

/** @type {(texts: string[], from: number) => HTMLElement} It shows that earlier ones are left out. */
export const entriesFrom = (texts, from) =>
  h(
    "ul",
    { class: "entries" },
    texts.slice(from).map((text, place) => h("li", {}, from && !place ? `… ${text}` : text)),
  );

/** @param {Scorer} scorer */
export async function undo(scorer) {
  const { game, board, draft } = scorer;
  const { last, struck } = lastWaiting(scorer.ahead);
  const entered = last ?? (await lastOnSheet(game, struck));
  if (!entered) return toast(gettext("There is nothing to undo."));
  const { row, entries: recorded, texts, dealer } = entered;
  const isSent = board.confirmed.rows.some(({ id }) => id === row);
  // As the sheet shows it: an insertion that waits has moved it down already.
  const number = isSent && game.rows.find(({ id }) => id === row)?.number;
  const seen = scorer.outbox.isEmpty ? game.head : null;
  const isHand = typeof dealer === "number";
  const unsent = isHand ? gettext("Take back the whole hand") : gettext("Take it back");
  const label = number ? gettext("Strike out row {number}", { number }) : unsent;
  const isOpen = row === scorer.turn.row;
  /** @type {{value: Entry[] | "typed", label: string, class: string}[]} */
  let options = offer(scorer, recorded, label);
  // What has been typed since is the likelier slip.
  if (isHand && scorer.hasTyped)
    options = [
      { value: "typed", label: gettext("Clear only what is not saved"), class: "primary" },
      ...options.map((option) => ({ ...option, class: "" })),
    ];
  const entries = await choose(
    gettext("Undo"),
    options,
    entriesFrom(texts, Math.max(texts.length - 4, 0)),
  );
  if (!entries) return;
  if (entries === "typed") return scorer.clear();
  const struckOut = {
    summary: label,
    hand: isHand ? { row, entries, closed: false } : null,
    then: isHand ? { row: null, recorded: [], dealer } : scorer.turn,
  };
  if (isHand) scorer.clear();
  scorer.outbox.takeBack({
    ...(entries.length ? scorer.describe(row, entries) : struckOut),
    events: identify([{ type: "revision", of: row, entries }]),
    // What waited may have been sent meanwhile, which is no news to this batch.
    seen: seen ?? board.confirmed.head,
  });
  if (isOpen && entries.length) scorer.carryOn(draft, recorded.slice(entries.length));
}

/**
 * Usually the last row, but a fine entered during a hand stands before that hand.
 * @param {Game} game
 * @param {Set<string>} struck By batches that the sheet does not show yet.
 * @returns {Promise<Entered | undefined>}
 */
async function lastOnSheet(game, struck) {
  const standing = game.rows.filter(({ id, state }) => state !== "struck" && !struck.has(id));
  let row = standing.at(-1);
  if (row?.state === "open") {
    const since = await enquire(game, "events", game.changed_seq - 1).catch(problemOf);
    row = standing.find(({ id }) => id === since[0]?.id) ?? row;
  }
  if (!row) return undefined;
  const replay = await enquire(game, "replay", row.id).catch(problemOf);
  // With neither a connection nor the engine, the open hand's entries are still known.
  const open = game.open_hand?.row === row.id ? game.open_hand.entries : [];
  /** @type {{entry: Entry, text?: string}[]} */
  const steps = replay.steps ?? open.map((entry) => ({ entry }));
  return {
    row: row.id,
    entries: steps.map(({ entry }) => entry),
    texts: steps.flatMap(({ text }) => text ?? []),
    dealer: row.dealer,
  };
}

/**
 * Taking back only a hand's last entry, if more than its bare deal would be left, or else all.
 * The likelier comes first: a result is typed with its hand, and a trick by itself.
 * @param {Scorer} scorer
 * @param {Entry[]} entries
 * @param {string} label For taking back all.
 */
export function offer({ form }, entries, label) {
  const all = { value: /** @type {Entry[]} */ ([]), label };
  const last = { value: entries.slice(0, -1), label: gettext("Take back the last entry") };
  const both = form.closing.includes(entries.at(-1)?.type ?? "") ? [all, last] : [last, all];
  return (entries.length > (isBare(form, entries[0]) ? 2 : 1) ? both : [all]).map(
    (option, place) => ({
      ...option,
      class: place ? "" : "primary",
    }),
  );
}
