// Another phone changed the sheet first. Both versions are shown, and a person chooses.

import { api, identify, persist, problemOf } from "../api.js";
import { labelled } from "../controls.js";
import { find, h } from "../dom.js";
import { outlookFor } from "../hand/editor.js";
import { gettext } from "../words.js";

/** @import {Batch} from "./outbox.js" */
/** @import {Scorer} from "./scorer.js" */
/** @typedef {{id: string, seq: number, type: string, text: string, row: string | null, actor: {name: string}}} Logged */

/** @type {{question: string, theirs: Logged[] | null, mine: string[] | null}} */
let versions = { question: "", theirs: null, mine: null };

/**
 * @param {Scorer} scorer
 * @param {Batch} batch
 * @param {() => void} redraw
 */
export function conflictView(scorer, batch, redraw) {
  const { game, outbox } = scorer;
  const { hand } = batch;
  const question = `${batch.events[0].id} ${game.head.id}`;
  if (question !== versions.question) {
    versions = { question, theirs: null, mine: null };
    compare(scorer, batch, versions).then(redraw);
  }
  const { theirs, mine } = versions;
  const seen = game.head;
  const touched = (/** @type {string} */ row) => theirs?.some((event) => event.row === row);
  const rival =
    hand && (touched(hand.row) ? hand.row : theirs?.find((event) => event.type === "deal")?.row);
  const continues = hand && hand.entries.length > batch.events.length;
  // If both phones went on scoring, the next waiting hand is compared with their next one.
  const later = theirs?.findIndex((event) => event.type === "deal" && event.row !== rival) ?? -1;
  const beforeLater = hand && theirs?.[later - 1];
  const handOver = beforeLater ? { id: beforeLater.id, seq: beforeLater.seq } : undefined;

  function keepBoth() {
    if (!hand || !continues || game.open_hand?.row === hand.row) return outbox.resume({ seen });
    const events = identify(hand.entries);
    outbox.resume({ ...scorer.handBatch(events[0].id, hand.entries, events), seen });
  }

  function keepMine() {
    const events = identify([{ type: "revision", of: rival, entries: hand?.entries }]);
    outbox.resume({ events, hand: null, seen, handOver });
  }

  const list = (/** @type {string[]} */ texts) =>
    h(
      "ul",
      { class: "entries" },
      texts.map((text) => h("li", {}, text)),
    );
  const authors = [...new Set(theirs?.map((event) => event.actor.name))];
  const mayReplace = rival && find("#outbox").hasAttribute("data-may-correct");
  // A second hand cannot be dealt while theirs is open.
  const blocked = game.open_hand && game.open_hand.row !== hand?.row;
  return h(
    "section",
    { class: "card stack conflict" },
    h("h2", {}, gettext("Another phone got there first")),
    labelled(
      [gettext("On the sheet"), ...authors].join(" · "),
      list(theirs?.map((event) => event.text) ?? ["…"]),
    ),
    labelled(gettext("On this phone"), list(mine ?? [batch.summary])),
    h(
      "button",
      { class: "primary", disabled: !theirs, onclick: () => scorer.discard(handOver ?? seen) },
      gettext("Keep the sheet, discard mine"),
    ),
    !(blocked && mayReplace) &&
      h("button", { disabled: !theirs, onclick: keepBoth }, gettext("Keep both")),
    mayReplace && h("button", { onclick: keepMine }, gettext("Replace it with mine")),
  );
}

/**
 * @param {Scorer} scorer
 * @param {Batch} batch
 * @param {typeof versions} into
 */
async function compare({ game, board }, { hand, seen }, into) {
  try {
    const [log, outlook] = await Promise.all([
      persist(() => api("GET", `/games/${game.id}/events?after_seq=${seen.seq}&limit=1000`)),
      hand && outlookFor(game, { entries: hand.entries, explain: true }),
      board.refresh(),
    ]);
    Object.assign(into, { theirs: log.results, mine: outlook?.texts });
  } catch (error) {
    // Drawing again asks again, so let a moment pass.
    problemOf(error);
    await new Promise((resume) => setTimeout(resume, 5000));
    into.question = "";
  }
}
