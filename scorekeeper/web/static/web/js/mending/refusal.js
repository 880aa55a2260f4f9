// Asks the scorer what to do with whatever the rules or the server refuse.

import { problemOf } from "../api.js";
import { ask, choose, dialogFoot, toast } from "../dialogs.js";
import { h } from "../dom.js";
import { forgetGame } from "../forgetting.js";
import { leave } from "../forms.js";
import { editHand } from "../hand/editor.js";
import { askRow } from "../hand/rows.js";
import { enquire } from "../questions.js";
import { entriesOf, idOf, isCorrection, rowOf } from "../table/batches.js";
import { gettext } from "../words.js";
import { button, conflictView, countingLate } from "./conflict.js";
import { offer } from "./undo.js";

/** @import {ProblemBody} from "../api.js" */
/** @import {Batch} from "../table/batches.js" */
/** @import {Outbox} from "../table/outbox.js" */
/** @import {Scorer} from "../table/scorer.js" */
/** @import {Entry, Game} from "../types.js" */

const EDITABLE_ROWS = ["penalty", "ruling", "carry_over"];

/** @param {Batch} batch A hand that takes another's place, or is corrected, is inside its revision. */
const holdsHand = (batch) => batch.hand || entriesOf(batch)[0]?.type === "deal";

/** @param {Scorer} scorer */
export function refusalView(scorer) {
  const { refused, outbox, game } = scorer;
  if (!refused) return startView(game, outbox);
  const { batch, problem, editable } = refused;
  if (problem.code === "stale") return conflictView(scorer, batch);
  // What the engine foresees has no status.
  const { findings, detail, status = 422 } = problem;
  const acknowledge = [...(batch.acknowledge ?? []), ...(findings ?? []).map(({ code }) => code)];
  const late = editable && countingLate(scorer, batch);
  const mayFix =
    editable && !late && (holdsHand(batch) || EDITABLE_ROWS.includes(batch.events[0].type));
  // Why a phone is barred stands above this already.
  const reasons = findings?.map(({ text }) => text) ?? (scorer.board.barred ? [] : [detail]);
  const again = () => scorer.board.refresh().then(() => outbox.tryAgain());
  return h(
    "section",
    { class: "card stack refusal" },
    h("h2", {}, findings ? gettext("This is against the rules") : gettext("This was not saved")),
    h("p", { class: "muted" }, batch.summary),
    reasons.map((text) => h("p", { class: `notice ${findings ? "warning" : "error"}` }, text)),
    dialogFoot(
      late && button(gettext("Count it before the end"), late, "primary"),
      mayFix && button(gettext("Fix it"), () => fix(scorer, batch, problem), "primary"),
      findings && button(gettext("Keep it as played"), () => outbox.resume(batch, { acknowledge })),
      ![400, 422].includes(status) && button(gettext("Try again"), again),
      button(gettext("Discard it"), () => discard(scorer, batch, Boolean(mayFix)), "quiet"),
    ),
  );
}

/**
 * With no connection, a hand's tricks wait as one batch, and only the last may be unwanted.
 * @param {Scorer} scorer
 * @param {Batch} batch
 * @param {boolean} mayFix
 */
async function discard(scorer, batch, mayFix) {
  const parts = mayFix && batch.events.length > 1 && batch.hand;
  const options = parts ? offer(scorer, parts.entries, gettext("Discard all that is unsaved")) : [];
  const kept = options[0]?.value.length ? await choose(gettext("Discard it"), options) : [];
  if (kept?.length) scorer.outbox.mend(batch, kept, scorer.describe(rowOf(batch), kept));
  else if (kept) await discardWhole(scorer, batch, mayFix);
}

/**
 * A hand that others follow leaves a gap, so it can be typed afresh in its place.
 * @param {Scorer} scorer
 * @param {Batch} batch
 * @param {boolean} mayFix
 */
async function discardWhole(scorer, batch, mayFix) {
  const { batches } = scorer.outbox;
  const later = batches.slice(batches.findIndex((each) => idOf(each) === idOf(batch)) + 1);
  const isWhole = mayFix && batch.hand && batch.events[0].type === "deal";
  if (!isWhole || !later.some((each) => each.hand && rowOf(each) !== rowOf(batch)))
    return scorer.discard(batch);
  const choice = await choose(
    gettext("Later hands are waiting"),
    [
      { value: "retype", label: gettext("Enter this hand again"), class: "primary" },
      { value: "drop", label: gettext("It was never played"), class: "danger" },
    ],
    h("p", {}, gettext("Without this hand, the next one would be dealt out of turn.")),
  );
  if (choice === "drop") scorer.discard(batch);
  if (choice === "retype") {
    const title = gettext("Enter this hand again");
    await edit(scorer, batch, title, { entries: [], dealer: batch.events[0].dealer });
  }
}

/**
 * Opens the hand at the entry and the field at fault, even if that was saved before this batch.
 * @param {Scorer} scorer
 * @param {Batch} batch
 * @param {ProblemBody} problem
 */
async function fix(scorer, batch, { findings, field, detail, member = [] }) {
  const { events } = batch;
  if (!holdsHand(batch)) {
    const note = events[0].type === "ruling";
    const entry = await askRow(scorer.form, scorer.game, events[0], {
      note,
      reason: detail,
      member,
    });
    if (entry) scorer.outbox.resume(batch, { events: [{ ...entry, id: idOf(batch) }] });
    return;
  }
  const entries = entriesOf(batch);
  const revises = events.some(({ type }) => type === "revision");
  const saved = revises ? 0 : entries.length - events.length;
  const refused = /^events\[(\d+)/.exec(String(field))?.[1];
  const at =
    findings?.[0].evidence[0]?.step ?? (revises || !refused ? undefined : saved + Number(refused));
  const task = { entries, at, member, fixed: scorer.mayCorrect ? 0 : saved };
  await edit(scorer, batch, gettext("Fix it"), task, findings?.[0].text ?? detail);
}

/**
 * @param {Scorer} scorer
 * @param {Batch} batch
 * @param {string} title
 * @param {{entries: Entry[], at?: number, member?: ProblemBody["member"], fixed?: number, dealer?: number}} task
 * @param {string} [reason]
 */
async function edit(scorer, batch, title, task, reason) {
  const { form, game } = scorer;
  /** @param {(entries: Entry[]) => void} done */
  function view(done) {
    const host = h("div");
    const save = h("button", { class: "primary large", disabled: true }, gettext("Save"));
    /** @param {Entry[] | null} edited */
    function onChange(edited) {
      save.disabled = !edited;
      save.onclick = () => edited && done(edited);
    }
    // It scrolls to the entry, for which the dialog must be open.
    queueMicrotask(() => editHand(host, { form, game, ...task, onChange }));
    return [host, dialogFoot(save)];
  }
  const entries = await ask(title, view, reason);
  if (!entries) return;
  const described = scorer.describe(rowOf(batch), entries);
  if (batch.hand) return scorer.outbox.mend(batch, entries, described);
  const { summary } = isCorrection(batch) ? batch : described;
  const [revision, ...decisions] = batch.events;
  scorer.outbox.resume(batch, { events: [{ ...revision, entries }, ...decisions], summary });
}

/**
 * The game goes on here whatever the server says, and can always be saved to a file.
 * @param {Game} game
 * @param {Outbox} outbox
 */
function startView(game, outbox) {
  async function giveUp() {
    const sure = [{ value: true, label: gettext("Delete the game"), class: "danger" }];
    if (!(await choose(gettext("Are you sure?"), sure))) return;
    await forgetGame(game.id);
    await leave({ to: "/", replace: true });
  }
  const problem = outbox.start?.problem;
  const duplicate = problem?.duplicate;
  const [title, why] = duplicate
    ? [
        gettext("Another device has imported this game"),
        gettext(
          "To have one game, tap Invite on that device, choose “To keep score”, and scan the code with this phone. What was entered here is then added.",
        ),
      ]
    : [gettext("The server did not take this game"), problem?.detail];
  const ways = duplicate
    ? [
        { value: () => leave({ to: "/join" }), label: gettext("Open a link"), class: "primary" },
        { value: () => outbox.sendAsCopy(), label: gettext("Send it as a second game") },
      ]
    : [
        { value: () => outbox.tryAgain(), label: gettext("Try again"), class: "primary" },
        { value: () => saveToFile(game, outbox), label: gettext("Save to a file") },
        { value: giveUp, label: gettext("Delete the game"), class: "quiet" },
      ];
  const more = () => choose(title, ways, h("p", { class: "notice warning" }, why));
  return h("button", { class: "notice warning", onclick: async () => (await more())?.() }, title);
}

/**
 * The file is an export like the server's, which any server can import.
 * @param {Game} game
 * @param {Outbox} outbox
 */
export async function saveToFile(game, outbox) {
  const exported = await enquire(game, "export").catch(problemOf);
  if (exported instanceof Error) return toast(exported.message);
  outbox.noteSaved();
  const file = new Blob([JSON.stringify(exported)], { type: "application/json" });
  const href = URL.createObjectURL(file);
  h("a", { href, download: `${game.kind}-${game.id}.json` }).click();
}
