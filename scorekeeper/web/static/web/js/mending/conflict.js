// The sheet changed before a batch reached it. Both versions are shown, and a person chooses.

import { problemOf } from "../api.js";
import { labelled } from "../controls.js";
import { dialogFoot } from "../dialogs.js";
import { h } from "../dom.js";
import { FROM_SERVER, outlookFor } from "../questions.js";
import { same } from "../storage.js";
import { entriesOf, isCorrection } from "../table/batches.js";
import { gettext } from "../words.js";
import { choices } from "./choices.js";
import { entriesFrom } from "./undo.js";

/** @import {Batch} from "../table/batches.js" */
/** @import {Scorer} from "../table/scorer.js" */

/** @type {(label: string, onclick: () => unknown, look?: string) => HTMLElement} */
export const button = (label, onclick, look) =>
  h("button", { class: look, "data-repeats": "never", onclick }, label);

/** @type {{question?: string, here?: string[], sheet?: string[]}} Both records in the rules' own words, once they have been asked. */
let told = {};

/**
 * @param {Scorer} scorer
 * @param {Batch} batch
 */
export function conflictView(scorer, batch) {
  const { game, outbox, mayCorrect } = scorer;
  const { confirmed } = scorer.board;
  const theirs = batch.problem?.theirs ?? [];
  const { rival, left, both, instead } = choices(batch, confirmed);
  const late = countingLate(scorer, batch);
  describe(scorer, batch, rival);
  const textsOf = (/** @type {typeof theirs} */ events) => events.map(({ text }) => text);
  const others = rival ? theirs.filter(({ row }) => row !== rival) : [];
  const onSheet = told.sheet ?? textsOf(theirs.filter((event) => !others.includes(event)));
  const here = told.here ?? [batch.summary];
  // Two records of one hand mostly agree. A short phone has room only for where they part.
  const parting = rival ? here.findIndex((text, place) => text !== onSheet[place]) : 0;
  const from = Math.min(parting < 0 ? here.length - 1 : parting, Math.max(onSheet.length - 1, 0));
  const authors = [...new Set(theirs.map((event) => event.actor.name))];
  const discard = {
    label: gettext("Keep the sheet, discard mine"),
    act: () => scorer.discard(batch, left),
  };
  const keeping = [
    late && { label: gettext("Count it before the end"), act: late },
    both && { label: gettext("Keep both"), act: () => outbox.resume(batch, both) },
    instead &&
      mayCorrect && {
        label: gettext("Replace it with mine"),
        act: () => outbox.resume(batch, instead),
      },
  ].flatMap((each) => each || []);
  // Losing it is the likely wish only where the other phone may have entered all of it.
  const goesFurther = batch.hand?.closed && confirmed.open_hand?.row === rival;
  const offered = rival && !goesFurther ? [discard, ...keeping] : [...keeping, discard];
  const isOver = game.status !== "playing";
  const title = isOver ? gettext("The game has ended") : gettext("The sheet has changed");
  const rivalry = same(here, onSheet)
    ? gettext("Another phone entered the same")
    : gettext("Another phone got there first");
  return h(
    "section",
    { class: "card stack conflict" },
    h("h2", {}, rival ? rivalry : title),
    labelled([gettext("On the sheet"), ...authors].join(" · "), entriesFrom(onSheet, from)),
    labelled(gettext("On this phone"), entriesFrom(here, from)),
    others.length > 0 &&
      labelled(gettext("Also new on the sheet"), entriesFrom(textsOf(others), 0)),
    dialogFoot(offered.map(({ label, act }, place) => button(label, act, place ? "" : "primary"))),
  );
}

/**
 * If the game was ended early, as when time is called, a hand that was played by then still counts.
 * @param {Scorer} scorer
 * @param {Batch} batch
 */
export function countingLate({ board, outbox, mayCorrect }, batch) {
  const { beforeEnd } = choices(batch, board.confirmed);
  return mayCorrect && beforeEnd && (() => outbox.resume(batch, beforeEnd));
}

/**
 * @param {Scorer} scorer
 * @param {Batch} batch
 * @param {string | null} rival It may have been corrected, so its events do not say how it stands.
 */
async function describe(scorer, batch, rival) {
  const { game } = scorer;
  const question = JSON.stringify([batch, rival]);
  if (question === told.question) return;
  const asked = (told = /** @type {typeof told} */ ({ question }));
  const entries = entriesOf(batch).map((entry) => ({ ...entry, id: undefined, note: undefined }));
  // A correction's entries say nothing without the row that they are for.
  const [outlook, replay] = await Promise.all([
    rival || !isCorrection(batch) ? outlookFor(game, { entries, explain: true }) : null,
    rival && FROM_SERVER.replay(game.id, rival).catch(problemOf),
  ]);
  if (outlook?.texts.length) asked.here = outlook.texts;
  if (replay?.steps?.length)
    asked.sheet = replay.steps.map((/** @type {{text: string}} */ { text }) => text);
  scorer.dispatchEvent(new Event("change"));
}
