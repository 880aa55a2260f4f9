// What every page of a game does: it keeps receipts, and lets people contest and confirm.

import { onTap, pageData } from "../../web/js/dom.js";
import { onWake } from "../../web/js/live.js";
import { showMessageLeft } from "../outcome.js";
import { keepReceipt } from "../receipts.js";
import { confirmSheet, contest } from "../talk.js";
import { warnOfLostReceipts } from "../warning.js";

/** @type {() => import("../../web/js/types.js").Game} */
const shownGame = () => pageData("game");

let checks = Promise.resolve();

function checkReceipts() {
  checks = checks.then(async () => {
    const { id, head } = shownGame();
    warnOfLostReceipts(id);
    await keepReceipt(id, head);
    warnOfLostReceipts(id);
  });
}

onTap("[data-audit=contest]", (button) => {
  const game = shownGame();
  const rowId = button.closest("[data-row-id]")?.getAttribute("data-row-id");
  const row = game.rows.find(({ id }) => id === rowId);
  button.closest("dialog")?.close();
  if (row) contest(game, row);
});

onTap("[data-audit=confirm]:enabled", async (button) => {
  const { seats = "", own } = button.dataset;
  button.toggleAttribute("disabled", true);
  const recorded = await confirmSheet(shownGame(), seats.split(" ").map(Number), own !== undefined);
  button.toggleAttribute("disabled", recorded);
});

document.addEventListener("scorekeeper:head", checkReceipts);
onWake(checkReceipts);
checkReceipts();
showMessageLeft();
