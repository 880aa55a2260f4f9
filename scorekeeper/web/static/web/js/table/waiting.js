// Shows what has not reached the server, and asks the scorer about whatever it refused.

import { identify } from "../api.js";
import { ask } from "../dialogs.js";
import { draw, find, h } from "../dom.js";
import { editHand } from "../hand/editor.js";
import { askRow } from "../hand/rows.js";
import { same } from "../hand/slip.js";
import { gettext } from "../words.js";
import { conflictView } from "./conflict.js";

/** @import {Entry} from "../types.js" */
/** @import {Batch} from "./outbox.js" */
/** @import {Scorer} from "./scorer.js" */

const EDITABLE_ROWS = ["penalty", "ruling", "carry_over"];
const SLOW_MS = 1500;

/**
 * @param {HTMLElement} host
 * @param {Scorer} scorer
 */
export function showWaiting(host, scorer) {
  const { outbox } = scorer;
  let timer = 0;
  let slow = false;

  function redraw() {
    const { batches } = outbox;
    const [first] = batches;
    document.body.dataset.waiting = String(batches.length);
    // A batch that leaves at once is not worth moving the form for.
    if (!first) {
      clearTimeout(timer);
      [timer, slow] = [0, false];
    } else {
      timer ||= setTimeout(() => {
        slow = true;
        redraw();
      }, SLOW_MS);
    }
    const queue = first?.problem ? batches.slice(1) : batches;
    const isStuck = slow || outbox.failures > 0;
    draw(
      host,
      first?.problem &&
        (first.problem.code === "stale"
          ? conflictView(scorer, first, redraw)
          : refusalView(scorer, first)),
      isStuck && queue.length > 0 && queueView(queue, outbox.durable),
    );
  }

  scorer.addEventListener("change", redraw);
  redraw();
}

/**
 * @param {Batch[]} batches
 * @param {boolean} durable
 */
function queueView(batches, durable) {
  return h(
    "div",
    { class: "notice waiting" },
    h("strong", {}, gettext("Waiting to be sent: {count}", { count: batches.length })),
    h(
      "div",
      { class: "latest", tabindex: 0 },
      h(
        "ol",
        {},
        batches.map((batch) => h("li", {}, batch.summary)),
      ),
    ),
    !durable &&
      h(
        "p",
        { class: "negative" },
        gettext("This browser cannot store anything. Keep this page open until all is sent."),
      ),
  );
}

/**
 * @param {Scorer} scorer
 * @param {Batch} batch
 */
function refusalView(scorer, batch) {
  const { findings, detail, status = 0 } = batch.problem ?? {};
  const editable = !batch.tried && (batch.hand || EDITABLE_ROWS.includes(batch.events[0].type));
  const keep = () =>
    scorer.outbox.resume({ acknowledge: findings?.map((finding) => finding.code) });
  const again = () => scorer.board.refresh().then(() => scorer.outbox.resume({}));
  return h(
    "section",
    { class: "card stack refusal" },
    h("h2", {}, findings ? gettext("This is against the rules") : gettext("This was not saved")),
    h("p", { class: "muted" }, batch.summary),
    (findings?.map((finding) => finding.text) ?? [detail]).map((text) =>
      h("p", { class: `notice ${findings ? "warning" : "error"}` }, text),
    ),
    editable &&
      h("button", { class: "primary", onclick: () => fix(scorer, batch) }, gettext("Fix it")),
    findings && h("button", { onclick: keep }, gettext("Keep it as played")),
    ![400, 422].includes(status) && h("button", { onclick: again }, gettext("Try again")),
    h(
      "button",
      { class: "quiet", onclick: () => scorer.discard(batch.seen) },
      gettext("Discard it"),
    ),
  );
}

/**
 * Opens the hand at the entry that is at fault, even if that was saved before this batch.
 * @param {Scorer} scorer
 * @param {Batch} batch
 */
async function fix(scorer, { hand, events, problem }) {
  const { form, game, outbox } = scorer;
  if (!hand) {
    const entry = await askRow(form, game, events[0], { note: events[0].type === "ruling" });
    if (entry) outbox.resume({ events: identify([entry]) });
    return;
  }
  const revises = events[0].type === "revision";
  const saved = revises ? 0 : hand.entries.length - events.length;
  const refused = /^events\[(\d+)/.exec(String(problem?.field))?.[1];
  const at =
    problem?.findings?.[0].evidence[0]?.step ??
    (revises || !refused ? undefined : saved + Number(refused));
  const fixed = find("#outbox").hasAttribute("data-may-correct") ? 0 : saved;
  /** @type {Entry[] | null} */
  const entries = await ask(gettext("Fix it"), (done) => {
    const host = h("div");
    const save = h("button", { class: "primary large", disabled: true }, gettext("Save"));
    /** @param {Entry[] | null} edited */
    function onChange(edited) {
      save.disabled = !edited;
      save.onclick = () => edited && done(edited);
    }
    // It scrolls to the entry, for which the dialog must be open.
    queueMicrotask(() =>
      editHand(host, { form, game, entries: hand.entries, at, fixed, onChange }),
    );
    return [h("p", { class: "notice warning small" }, problem?.detail), host, save];
  });
  if (!entries) return;
  const kept = !revises && same(entries.slice(0, saved), hand.entries.slice(0, saved));
  if (kept && entries.length === saved) return scorer.discard(outbox.batches[0].seen);
  // The deal keeps its id, by which later batches know the row.
  const changed = kept
    ? identify(entries.slice(saved)).map((event, place) =>
        place ? event : { ...event, id: events[0].id },
      )
    : identify([{ type: "revision", of: hand.row, entries }]);
  outbox.resume(scorer.handBatch(hand.row, entries, changed));
}
