// Draws the kind's form between the dealer's name and the Save button, and previews the score.

import { dryRun, problemOf } from "../api.js";
import { draw, h, icon } from "../dom.js";
import { dealerButton, dealt } from "../hand/form.js";
import { gettext, points, signed } from "../words.js";

/** @import {Child} from "../dom.js" */
/** @import {Consequences, Entry} from "../types.js" */
/** @import {Scorer} from "./scorer.js" */

const PREVIEW_DELAY_MS = 150;
const DOUBLE_TAP_MS = 600;

/**
 * @param {HTMLElement} host
 * @param {Scorer} scorer
 */
export function showEntry(host, scorer) {
  const { form } = scorer;
  /** @type {{question: string, view: (() => Child) | null}} */
  let preview = { question: "", view: null };
  let timer = 0;
  let savedAt = -Infinity;

  /** @param {Entry[] | null} entries */
  function askPreview(entries) {
    const { game, seen } = scorer;
    const possible = entries && !scorer.overtaken && !scorer.outbox.batches.length;
    const question = possible ? JSON.stringify([seen.id, entries]) : "";
    if (question === preview.question) return;
    clearTimeout(timer);
    preview = { question, view: null };
    if (!possible) return;
    timer = setTimeout(async () => {
      const answer = await dryRun(game.id, seen.id, entries).catch(problemOf);
      if (question !== preview.question) return;
      if (!(answer instanceof Error))
        preview.view = () => scores(answer.consequences, scorer.hand.sides);
      else if (!answer.passing)
        preview.view = () => h("p", { class: "notice error" }, answer.message);
      redraw();
    }, PREVIEW_DELAY_MS);
  }

  function save() {
    const entries = form.entries(scorer.draft, scorer.hand);
    if (!entries || (!scorer.typing && performance.now() - savedAt < DOUBLE_TAP_MS)) return;
    savedAt = performance.now();
    scorer.record(entries);
    scrollTo(0, 0);
  }

  function redraw() {
    const over = scorer.game.status !== "playing" && !scorer.overtaken;
    host.hidden = over || Boolean(scorer.outbox.batches[0]?.problem);
    if (host.hidden) return;
    const { hand, draft } = scorer;
    const own = form.entries(draft, hand);
    const entries = own && dealt(form, draft, hand, own);
    const whole = [...hand.recorded, ...(entries ?? [])];
    const partial = entries && !form.closes(whole, hand);
    askPreview(entries);
    draw(
      host,
      h(
        "p",
        { class: "notice warning", hidden: !scorer.overtaken },
        gettext("The sheet has changed while you were typing."),
      ),
      h(
        "div",
        { class: "dealer-line" },
        dealerButton(hand, hand.recorded.length ? null : (seat) => scorer.changeDealer(seat)),
        h(
          "button",
          { class: "quiet", disabled: !scorer.typing, onclick: () => scorer.clear() },
          gettext("Clear"),
        ),
      ),
      h("div", { class: "hand-form" }, form.view(draft, hand)),
      h(
        "div",
        { class: "save-bar" },
        h("div", { id: "preview", class: "labelled", "aria-live": "polite" }, preview.view?.()),
        h(
          "button",
          { id: "save", class: "primary large", disabled: !entries, onclick: save },
          partial
            ? (form.saveLabel?.(whole, hand) ?? gettext("Save so far"))
            : gettext("Save hand"),
        ),
      ),
    );
  }

  scorer.addEventListener("change", redraw);
  redraw();
}

/**
 * @param {Consequences} consequences
 * @param {string[]} sides
 */
function scores({ before, after, rows, findings_added: findings }, sides) {
  const change = (/** @type {string} */ name, /** @type {number} */ side) => {
    const score = after.totals[side] - before.totals[side];
    return h(
      "li",
      {},
      h("span", { class: "name" }, after.winners.includes(side) && icon("trophy"), name),
      h("b", { class: score < 0 ? "negative" : null }, signed(score)),
      h("small", {}, ` →\u00a0${points(after.totals[side])}`),
    );
  };
  return [
    ...findings.map((finding) => h("p", { class: "notice warning" }, finding.text)),
    rows.some((row) => row.after.counted) && h("ul", { class: "preview" }, sides.map(change)),
  ];
}
