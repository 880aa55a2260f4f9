// Everything that only a scorer's page loads.

import { persist, problemOf } from "../api.js";
import { find, onTap } from "../dom.js";
import { leave, send } from "../forms.js";
import { dealtScreen } from "../hand/hands.js";
import { loadForm } from "../hand/kit.js";
import { loadTheRest, workOffline } from "../offline.js";
import { enquire } from "../questions.js";
import { load, same } from "../storage.js";
import { showEntry } from "./entry.js";
import { OF_ACCESS } from "./outbox.js";
import { Scorer } from "./scorer.js";
import { showWaiting } from "./waiting.js";

const CORRECTION = /^#(correct|insert)=/;

/**
 * @param {import("./board.js").Board} board
 * @returns {Promise<void>} Once the server has the game.
 */
export async function startScoring(board) {
  const typing = load(`draft:${board.game.id}`, /** @type {any} */ (null));
  if (typing && !typing.draft.entries)
    (await import("../released/drafts.js")).upgradeDraft(board.game);
  const scorer = new Scorer(board, await loadForm());
  const { outbox, forecast } = scorer;
  showEntry(find("#hand"), scorer);
  showWaiting(find("#outbox"), scorer);
  find("[data-deed=dealt]").hidden = !dealtScreen(scorer.form);
  onTap("[data-deed]", ({ dataset: { deed = "" } }) =>
    send(document.body, async () => (await import("../mending/menu.js")).DEEDS[deed](scorer)),
  );

  /** @param {string} hash */
  async function correct(hash) {
    // A tap that is meant for the correction must not reach the next hand's form.
    find("#hand").classList.add("covered");
    try {
      const [module] = await Promise.all([import("../../../audit/correcting.js"), loadTheRest()]);
      await module.correct(scorer, hash);
    } finally {
      find("#hand").classList.remove("covered");
    }
  }
  onTap("[data-correct]", (button) => {
    button.closest("dialog")?.close();
    correct(`#correct=${button.closest("[data-row-id]")?.getAttribute("data-row-id")}`);
  });
  if (scorer.mayCorrect && CORRECTION.test(location.hash)) correct(location.hash);

  // An answer proves that the server can be reached again.
  board.copy.addEventListener("change", () => outbox.send());
  document.addEventListener("scorekeeper:head", () => followRules(scorer).catch(problemOf));
  outbox.addEventListener("change", () => {
    const status = outbox.batches[0]?.problem?.status ?? 0;
    // A server that hangs breaks no stream, so an unanswered batch is the first sign of it.
    const isUnanswered = outbox.failures === 1 && board.isConnected;
    if (isUnanswered || OF_ACCESS.includes(status)) board.refresh();
    if (status === 403) board.checkAccess();
  });
  // A night that is opened again takes what it refused while it was closed.
  board.addEventListener("readmitted", () => outbox.tryAgain());
  outbox.send();
  forecast.start();
  followRules(scorer).catch(problemOf);
  workOffline(true);
  await delivered(scorer);
}

/** @param {Scorer} scorer */
async function delivered({ outbox, board }) {
  const { start, id } = outbox;
  await new Promise((resolve) => {
    const look = () => outbox.start || resolve(null);
    outbox.addEventListener("change", look);
    look();
  });
  const home = load(`moved:${id}`, "");
  if (home) await leave({ to: `/games/${home}`, replace: true });
  if (!start) return;
  if (board.confirmed.unconfirmed) await board.refresh();
  find("#own-player", HTMLMetaElement).content = board.game.players[start.seat ?? -1]?.id ?? "";
  workOffline(true);
}

/** @param {Scorer} scorer */
async function followRules(scorer) {
  if (same(scorer.form.rules, scorer.game.rules)) return;
  scorer.use(await loadForm(await persist(() => enquire(scorer.game, "form"))));
}
