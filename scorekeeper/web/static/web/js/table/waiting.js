// Says what has not reached the server, and asks the scorer about whatever was refused.

import { draw, find, h, watchScrolling } from "../dom.js";
import { leave } from "../forms.js";
import { gettext } from "../words.js";
import { rowOf } from "./batches.js";

/** @import {Child} from "../dom.js" */
/** @import {Scorer} from "./scorer.js" */

const SLOW_MS = 1500;

/**
 * @param {HTMLElement} host
 * @param {Scorer} scorer
 */
export function showWaiting(host, scorer) {
  const { outbox } = scorer;
  let timer = 0;
  let slow = false;
  /** @type {((scorer: Scorer) => Child) | undefined} */
  let refusalView;

  function redraw() {
    const { batches, start, isEmpty } = outbox;
    document.body.dataset.waiting = String(batches.length + (start ? 1 : 0));
    // A batch that leaves at once is not worth moving the form for.
    if (isEmpty) {
      clearTimeout(timer);
      [timer, slow] = [0, false];
    } else {
      timer ||= setTimeout(() => {
        slow = true;
        redraw();
      }, SLOW_MS);
    }
    const isRefused = Boolean(scorer.refused || start?.problem);
    // A browser never fetches a module again that it once failed to, but a new page does.
    if (isRefused && !refusalView)
      import("../mending/refusal.js").then(
        (module) => {
          ({ refusalView } = module);
          redraw();
        },
        () => scorer.board.isConnected && navigator.onLine && leave(),
      );
    const isStuck = start || slow || outbox.failures > 0;
    draw(
      host,
      scorer.forecast.isOutdated && outdatedView(),
      isRefused && refusalView?.(scorer),
      isStuck && queueView(scorer),
    );
  }

  const page = find("main");
  watchScrolling(page, () => [page, host])();
  scorer.addEventListener("change", redraw);
  redraw();
}

/** @type {(text: string, act: () => unknown) => HTMLElement} */
const inLine = (text, act) =>
  h("a", { href: "#", onclick: (event) => (event.preventDefault(), act()) }, text);

const outdatedView = () =>
  h(
    "p",
    { class: "notice warning waiting" },
    gettext("The server has newer rules than this page, so unsent scores may change."),
    " ",
    inLine(gettext("Reload"), () => leave()),
  );

/**
 * One quiet line will do for what is on the sheet. Whatever is not is listed.
 * @param {Scorer} scorer
 */
function queueView({ outbox, ahead, refused, board }) {
  const { start, durable } = outbox;
  const others = (/** @type {import("./batches.js").Batch[]} */ batches) =>
    batches.filter((batch) => !refused || rowOf(batch) !== rowOf(refused.batch));
  const count = new Set(others(outbox.batches).map(rowOf)).size;
  if (!start && !count) return null;
  const save = async () => (await import("../mending/refusal.js")).saveToFile(board.game, outbox);
  const title = start
    ? [gettext("Only on this phone so far."), " ", inLine(gettext("Save to a file"), save)]
    : gettext("Waiting to be sent: {count}", { count });
  const unscored = board.foresees && !refused ? [] : others(ahead);
  const lines = unscored.map((batch) => h("li", {}, batch.summary));
  return h(
    "div",
    { class: `notice waiting ${lines.length ? "" : "scored"} ${durable ? "yields" : ""}` },
    h("p", { class: "count" }, title),
    lines.length > 0 && h("div", { class: "latest", tabindex: 0 }, h("ol", {}, lines)),
    !durable &&
      h(
        "p",
        { class: "negative" },
        gettext("This browser cannot store anything. Keep this page open until all is sent."),
      ),
  );
}
