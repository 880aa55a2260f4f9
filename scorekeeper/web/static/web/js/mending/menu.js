// What the game's menu enters: a fine, a ruling, a redeal, the hands as dealt, an early end.

import { identify } from "../api.js";
import { choose, toast } from "../dialogs.js";
import { h } from "../dom.js";
import { withDealt } from "../hand/hands.js";
import { blank } from "../hand/kit.js";
import { askDealt, askRow, rowName } from "../hand/rows.js";
import { Slip } from "../hand/slip.js";
import { gettext } from "../words.js";
import { undo } from "./undo.js";

/** @import {Scorer} from "../table/scorer.js" */
/** @import {Game} from "../types.js" */

/** @type {Record<string, (scorer: Scorer) => Promise<unknown>>} By the `data-deed` of their buttons. */
export const DEEDS = {
  undo,
  end,
  dealt: recordDealt,
  penalty: (scorer) => enterRow(scorer, "penalty"),
  ruling: (scorer) => enterRow(scorer, "ruling"),
  carry_over: (scorer) => enterRow(scorer, "carry_over"),
  async adjust(scorer) {
    const entry = await askRow(scorer.form, scorer.game, { type: "ruling" }, { note: true });
    if (entry) scorer.submit({ ...entry, totals_only: true }, gettext("Adjust the final totals"));
  },
  async redeal(scorer) {
    const entry = await askRow(scorer.form, scorer.game, { type: "redeal" });
    if (entry) new Slip(scorer.form, scorer.hand, blank()).press({ records: entry });
  },
};

/**
 * @param {Scorer} scorer
 * @param {string} type
 */
async function enterRow(scorer, type) {
  const entry = await askRow(scorer.form, scorer.game, { type }, { note: type === "ruling" });
  if (entry) scorer.submit(entry, rowName(scorer.form, type));
}

/**
 * The cards go with the deal if that is not saved yet, and are otherwise added to it by a revision.
 * @param {Scorer} scorer
 */
async function recordDealt(scorer) {
  const { form, hand, draft, seen } = scorer;
  const { row, recorded } = scorer.situation;
  const cards = await askDealt(form, hand, [...recorded, ...draft.entries]);
  if (!cards) return;
  if (!row) {
    scorer.type({ draft: withDealt(draft, cards), seen });
    return toast(gettext("These cards will be saved with the hand."));
  }
  const entries = [{ ...recorded[0], ...cards }, ...recorded.slice(1)];
  const events = identify([{ type: "revision", of: row, entries }]);
  scorer.outbox.add({
    ...scorer.describe(row, entries),
    events,
    summary: rowName(form, "dealt"),
    seen,
  });
}

/** @param {Scorer} scorer */
async function end(scorer) {
  const finish = scorer.game.sheet.lowest_wins
    ? gettext("The lowest total wins")
    : gettext("The highest total wins");
  const type = await choose(gettext("End the game early"), [
    { value: "finish", label: finish, class: "primary" },
    { value: "forfeit", label: gettext("A player forfeits, and is last") },
    { value: "abandon", label: gettext("Abandon it, with no result"), class: "danger" },
  ]);
  if (!type) return;
  const entry = type === "forfeit" ? await askForfeit(scorer.game) : { type };
  if (!entry) return;
  scorer.clear();
  scorer.submit(entry, gettext("End the game early"));
}

/** @param {Game} game */
function askForfeit({ players }) {
  const effect = gettext(
    "Their side is last, whatever its total. The others are placed by their totals.",
  );
  return choose(
    gettext("Who forfeits?"),
    players.map(({ seat, name }) => ({ value: { type: "forfeit", seat }, label: name })),
    h("p", { class: "muted" }, effect),
  );
}
