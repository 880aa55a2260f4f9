// Corrects a row, or inserts one, over the table's page and with the forms that enter it there.
// The address says what is open, as in `#correct=<row>&step=3`, so that any page can lead here.

import { problemOf } from "../web/js/api.js";
import { ask, dialogFoot, toast } from "../web/js/dialogs.js";
import { h } from "../web/js/dom.js";
import { editHand } from "../web/js/hand/editor.js";
import { askRow, playedBy } from "../web/js/hand/rows.js";
import { isEnd } from "../web/js/mending/choices.js";
import { enquire } from "../web/js/questions.js";
import { load, store } from "../web/js/storage.js";
import { gettext } from "../web/js/words.js";
import { review } from "./review.js";

/** @import {Child} from "../web/js/dom.js" */
/** @import {Scorer} from "../web/js/table/scorer.js" */
/** @import {Entry, Game, Row} from "../web/js/types.js" */

/**
 * @typedef {object} Task
 * @property {Scorer} scorer
 * @property {Game} game With the names of those who played there.
 * @property {Row} row
 * @property {{of?: string, before?: string}} target
 * @property {{entry: Entry, text: string}[]} steps
 * @property {(entries: Entry[], title?: string) => unknown} propose
 */

/**
 * @param {Scorer} scorer
 * @param {string} hash
 */
export async function correct(scorer, hash) {
  const wanted = new URLSearchParams(hash.slice(1));
  const { game, outbox } = scorer;
  const inserted = wanted.has("insert");
  const row = game.rows.find(({ id }) => id === wanted.get(inserted ? "insert" : "correct"));
  if (!row) return;
  const found = await Promise.all([
    inserted ? { steps: [] } : enquire(game, "replay", row.id),
    enquire(game, "outlook", { entries: [], row: row.id, inserted, explain: true }),
  ]).catch(problemOf);
  if (found instanceof Error) return toast(found.message);
  const [{ steps }, named] = found;
  const { number } = row;
  const target = inserted ? { before: row.id } : { of: row.id };
  const heading = inserted
    ? gettext("Insert before row {number}", { number })
    : gettext("Correct row {number}", { number });

  // The address may hold the link by which this phone joined.
  const before = location.hash === hash ? "" : location.hash;
  history.replaceState(null, "", hash);
  /** @type {string | null} What to open next. */
  const next = await ask(heading, (done) => {
    /** @type {Task["propose"]} */
    const propose = (entries, title = heading) =>
      review(
        game,
        { type: "revision", ...target, entries },
        {
          title,
          dispute: wanted.get("dispute"),
          save(batch) {
            // What is half typed would follow another entry than it did, or none.
            if (target.of === scorer.turn.row && entries.length !== steps.length) scorer.clear();
            outbox.add({ ...batch, summary: title, hand: null, then: scorer.turn });
            store(draftKey(game, target), null);
            done("");
          },
        },
      );
    const task = { scorer, game: playedBy(game, named), row, target, steps, propose };
    const strike = () => propose([], gettext("Strike out row {number}", { number }));
    const insert = () => done(`#insert=${row.id}`);
    return h(
      "div",
      { class: "stack" },
      inserted || row.type === "hand" || !row.type
        ? handView(task, Number(wanted.get("step")) || undefined)
        : rowView(task),
      h(
        "div",
        { class: "menu" },
        inserted
          ? insteadView(task)
          : [
              steps.length > 0 && h("button", { onclick: strike }, gettext("Strike it out")),
              !["carry_over", "final"].includes(row.type ?? "") &&
                h("button", { onclick: insert }, gettext("Insert a forgotten hand before it")),
            ],
      ),
    );
  });
  history.replaceState(null, "", location.pathname + before);
  if (next) await correct(scorer, next);
}

/** @type {(game: Game, target: Task["target"]) => string} */
const draftKey = (game, target) => `correction:${game.id}:${JSON.stringify(target)}`;

/**
 * What is typed outlasts a closed dialog or a locked screen, as long as the row stays as it was.
 * @param {Task} task
 * @param {number} [step] Counted from 1.
 * @returns {Child}
 */
function handView({ scorer, game, row, target, steps, propose }, step) {
  const [key, entries] = [draftKey(game, target), steps.map(({ entry }) => entry)];
  const basis = JSON.stringify(entries);
  const left = load(key, { basis: "", hand: entries });
  const editor = h("section", { id: "editor", "aria-label": gettext("The hand") });
  const preview = h("button", { class: "primary large" }, gettext("Preview the change"));

  /** @param {Entry[]} hand */
  const open = (hand) =>
    editHand(editor, {
      form: scorer.form,
      game,
      entries: hand,
      row: row.id,
      inserted: Boolean(target.before),
      at: step && step - 1,
      onChange(edited) {
        const changed = JSON.stringify(edited) !== basis;
        preview.disabled = !edited || !changed;
        preview.onclick = () => propose(edited ?? []);
        if (edited) store(key, changed ? { basis, hand: edited } : null);
      },
    });
  function drop() {
    store(key, null);
    restored.hidden = true;
    open(entries);
  }
  const restored = h(
    "div",
    { id: "restored", class: "notice split", hidden: left.basis !== basis },
    h("span", {}, gettext("You left this unsaved earlier.")),
    h("button", { onclick: drop }, gettext("Drop the changes")),
  );
  // It scrolls to the entry, for which the dialog must be open.
  queueMicrotask(() => open(restored.hidden ? entries : left.hand));
  const struck = gettext(
    "This row is struck out. Enter a hand in its place, or go back to an earlier version.",
  );
  return [
    target.of && !row.type && h("p", { class: "notice" }, struck),
    restored,
    editor,
    dialogFoot(preview),
  ];
}

/** @type {(task: Task) => Child} A row that is no hand. */
function rowView(task) {
  const [{ entry, text }] = task.steps;
  return [
    h("p", { class: "card" }, text),
    isEnd(entry.type)
      ? h("p", { class: "muted" }, gettext("To go on playing, strike this row out."))
      : asking(task, entry, gettext("Change it"), "primary large"),
  ];
}

/** @type {(task: Task) => HTMLElement[]} */
function insteadView(task) {
  const labels = {
    penalty: gettext("Insert a fine instead"),
    ruling: gettext("Insert a ruling instead"),
    carry_over: task.row.number === 1 && gettext("Insert a score from paper instead"),
  };
  const offered = (/** @type {string} */ type) => document.querySelector(`[data-deed=${type}]`);
  return Object.entries(labels).flatMap(([type, label]) =>
    label && offered(type) ? asking(task, { type }, label) : [],
  );
}

/**
 * A button that asks for a row's one entry. Closing the preview loses nothing of it.
 * @type {(task: Task, entry: Entry, label: string, look?: string) => HTMLElement}
 */
function asking({ scorer, game, propose }, entry, label, look) {
  async function onclick() {
    const typed = await askRow(scorer.form, game, entry);
    if (!typed) return;
    entry = typed;
    propose([typed]);
  }
  return h("button", { class: look, onclick }, label);
}
