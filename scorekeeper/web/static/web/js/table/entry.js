// Draws the form above a foot of constant height, which holds the preview and Save.

import { ask } from "../dialogs.js";
import { draw, h, icon, watchScrolling } from "../dom.js";
import { isClosed } from "../hand/hands.js";
import { wrongSum } from "../hand/numbers.js";
import { fit } from "../hand/pieces.js";
import { dealerButton, footView, screenView } from "../hand/view.js";
import { outlookFor } from "../questions.js";
import { gettext, points, signed } from "../words.js";

/** @import {Outlook} from "../questions.js" */
/** @import {Entry} from "../types.js" */
/** @import {Scorer} from "./scorer.js" */

// The server is not asked at every digit.
const PREVIEW_DELAY_MS = 150;

/**
 * @param {HTMLElement} host
 * @param {Scorer} scorer
 */
export function showEntry(host, scorer) {
  /** @type {{question: string, outlook: Outlook | null}} */
  let preview = { question: "", outlook: null };
  let timer = 0;
  const parts = () => [...host.querySelectorAll(".hand-body, .hand-body > div")];
  const watch = watchScrolling(host, parts);

  /** @param {Entry[] | null} entries The hand from its deal. */
  function askPreview(entries) {
    const { game, board } = scorer;
    const possible = entries && !scorer.overtaken && !scorer.ahead.length;
    const question = possible ? JSON.stringify([game.head.id, board.foresees, entries]) : "";
    if (question === preview.question) return;
    clearTimeout(timer);
    preview = { question, outlook: null };
    if (!possible) return;
    const delay = board.foresees ? 0 : PREVIEW_DELAY_MS;
    timer = setTimeout(async () => {
      const outlook = await outlookFor(game, { entries });
      if (question !== preview.question) return;
      preview.outlook = outlook;
      redraw();
    }, delay);
  }

  function redraw() {
    const over = scorer.game.status !== "playing" && !scorer.overtaken;
    host.hidden = over || Boolean(scorer.refused || scorer.board.barred);
    if (host.hidden) return;
    const { slip, form } = scorer;
    const { hand, screen } = slip;
    const saves = screen.ends !== "passing" && (!slip.live || screen.save);
    const entries = saves ? slip.entries : null;
    const whole = entries && [...hand.recorded, ...entries];
    askPreview(whole);
    const first = dealerButton(
      hand,
      hand.recorded.length ? null : (seat) => scorer.changeDealer(seat),
    );
    const clear = {
      class: "quiet square",
      "aria-label": gettext("Clear"),
      disabled: !scorer.typing,
      onclick: () => scorer.clear(),
    };
    const save = {
      id: "save",
      class: "primary large",
      disabled: !entries,
      onclick: () => entries && scorer.record(entries),
    };
    const isPart = slip.live || (whole && !isClosed(form, hand, whole));
    const instead = !(saves && entries) && footView(slip);
    draw(
      host,
      h(
        "p",
        { class: "notice warning overtaken", hidden: !scorer.overtaken },
        gettext("The sheet has changed while you were typing."),
        // On a short phone it pushes the form's own out of sight.
        scorer.overtaken && h("button", clear, icon("close")),
      ),
      h(
        "div",
        { class: "hand-body" },
        h(
          "div",
          {},
          screenView(slip, { first, last: !scorer.overtaken && h("button", clear, icon("close")) }),
        ),
      ),
      h(
        "div",
        { class: "save-bar" },
        instead ||
          (saves && [
            h(
              "div",
              { id: "preview", "aria-live": "polite" },
              preview.outlook && previewView(preview.outlook, scorer),
              !slip.focus?.prompt && h("p", { class: "negative" }, wrongSum(slip)),
            ),
            h("button", save, (isPart && screen.save) || gettext("Save hand")),
          ]),
      ),
    );
    watch();
  }

  scorer.addEventListener("change", redraw);
  redraw();
}

/**
 * A warning has the preview's room and no more. A tap shows all of it.
 * @param {Outlook} outlook
 * @param {Scorer} scorer
 */
function previewView({ refusal, findings, scores, totals, winners }, { game, hand }) {
  const warnings = refusal ? [refusal] : findings;
  const look = refusal ? "notice error" : "notice warning";
  // With many sides, only those whose score changes fit.
  const shown = [...hand.sides.keys()].filter((side) => game.sides.length < 7 || scores?.[side]);
  const figures = () =>
    scores &&
    totals &&
    h(
      "ul",
      { class: "preview", tabindex: 0 },
      shown.map((side) =>
        h(
          "li",
          {},
          fit(hand.sides[side], hand),
          h(
            "b",
            { class: scores[side] < 0 ? "negative" : null },
            winners.includes(side) && icon("trophy"),
            signed(scores[side]),
          ),
          shown.length < 5 && h("small", {}, ` →\u00a0${points(totals[side])}`),
        ),
      ),
    );
  if (!warnings.length) return figures();
  const title = refusal ? gettext("This cannot be saved") : gettext("This is against the rules");
  const onclick = () =>
    ask(title, () => [warnings.map((text) => h("p", { class: look }, text)), figures()]);
  return h("button", { class: look, onclick }, h("span", {}, warnings.join(" ")));
}
