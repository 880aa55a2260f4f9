// The sheet changed before a batch reached it. Both versions are shown, and a person chooses.

import { labelled } from "../controls.js";
import { dialogFoot } from "../dialogs.js";
import { h } from "../dom.js";
import { outlookFor } from "../questions.js";
import { gettext } from "../words.js";
import { choices } from "./choices.js";
import { entriesFrom } from "./undo.js";

/** @import {Batch} from "../table/batches.js" */
/** @import {Scorer} from "../table/scorer.js" */

/** @type {(label: string, onclick: () => unknown, look?: string) => HTMLElement} */
export const button = (label, onclick, look) =>
  h("button", { class: look, "data-repeats": "never", onclick }, label);

/** The waiting hand in the rules' own words, once they have been asked. */
let mine = { question: "", texts: /** @type {string[]} */ ([]) };

/**
 * @param {Scorer} scorer
 * @param {Batch} batch
 */
export function conflictView(scorer, batch) {
  const { game, outbox, mayCorrect } = scorer;
  const theirs = batch.problem?.theirs ?? [];
  const { rival, rest, both, instead } = choices(batch, scorer.board.confirmed);
  const late = countingLate(scorer, batch);
  describe(scorer, batch);
  const onSheet = theirs.map((event) => event.text);
  const revises = batch.events[0].type === "revision";
  const here = mine.texts.length
    ? mine.texts.slice(revises ? 0 : -batch.events.length)
    : [batch.summary];
  // Two records of one hand mostly agree. A short phone has room only for where they part.
  const parting = rival ? here.findIndex((text, place) => text !== onSheet[place]) : 0;
  const from = Math.max(Math.min(parting < 0 ? here.length - 1 : parting, onSheet.length - 1), 0);
  const authors = [...new Set(theirs.map((event) => event.actor.name))];
  const discard = {
    label: gettext("Keep the sheet, discard mine"),
    act: () => scorer.discard(batch, rest),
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
  // Only where the other phone may have entered this very hand is losing it the likely wish.
  const offered = rival ? [discard, ...keeping] : [...keeping, discard];
  const isOver = game.status !== "playing";
  const title = isOver ? gettext("The game has ended") : gettext("The sheet has changed");
  return h(
    "section",
    { class: "card stack conflict" },
    h("h2", {}, rival ? gettext("Another phone got there first") : title),
    labelled([gettext("On the sheet"), ...authors].join(" · "), entriesFrom(onSheet, from)),
    labelled(gettext("On this phone"), entriesFrom(here, from)),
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
 */
async function describe(scorer, { hand }) {
  const question = JSON.stringify(hand);
  if (question === mine.question) return;
  mine = { question, texts: [] };
  const asked = mine;
  const outlook = hand && (await outlookFor(scorer.game, { entries: hand.entries, explain: true }));
  asked.texts = outlook?.texts ?? [];
  scorer.dispatchEvent(new Event("change"));
}
