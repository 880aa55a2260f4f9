// What every page of a game does: it keeps receipts, and lets people contest and confirm.

import { api, problemOf } from "../../web/js/api.js";
import { onTap, pageData } from "../../web/js/dom.js";
import { followErasures } from "../../web/js/forgetting.js";
import { leave, leaveIfGone, send } from "../../web/js/forms.js";
import { keepDrawn, onWake } from "../../web/js/live.js";
import { workOffline } from "../../web/js/offline.js";
import { askWhosePhone, joinedKey } from "../../web/js/people.js";
import { load } from "../../web/js/storage.js";
import { gettext } from "../../web/js/words.js";
import { drawNotices } from "../notices.js";
import { acceptLostReceipts, keepReceipt, warnOfLostReceipts } from "../receipts.js";

/** @type {() => import("../../web/js/types.js").Game} */
const shownGame = () => pageData("game");

const HAND_OVER_MS = 15 * 60_000;

let checks = Promise.resolve();

function checkReceipts() {
  checks = checks.then(async () => {
    const { id, head, unconfirmed } = shownGame();
    warnOfLostReceipts(id);
    if (unconfirmed) return;
    await keepReceipt(id, head);
    warnOfLostReceipts(id);
  });
}

onTap("[data-audit=contest]", async (button) => {
  const game = shownGame();
  const rowId = button.closest("[data-row-id]")?.getAttribute("data-row-id");
  const row = game.rows.find(({ id }) => id === rowId);
  button.closest("dialog")?.close();
  if (row) (await import("../talk.js")).contest(game, row);
});

onTap("[data-audit=accept-lost]", () => {
  acceptLostReceipts(shownGame().id);
  warnOfLostReceipts(shownGame().id);
});

onTap("[data-audit=confirm]:enabled", (button) =>
  send(button, async () => {
    const { seats = "", own } = button.dataset;
    const game = shownGame();
    const { confirmSheet } = await import("../talk.js");
    const signed = await confirmSheet(game, seats.split(" ").map(Number), own !== undefined);
    // The button stays until the page has caught up, and must not sign again meanwhile.
    if (signed && button.dataset.seats === seats) button.toggleAttribute("disabled", true);
  }),
);

onTap("[data-audit=whose]", () =>
  send(document.body, async () => {
    if (await askWhosePhone(shownGame())) await leave({ message: gettext("Saved") });
  }),
);

async function dropErased() {
  // Fresh copies take the place of the old, so the table still opens with no connection.
  const isTable = document.body.classList.contains("at-table");
  if ((await followErasures(shownGame())) && isTable) await workOffline();
}

/** A deletion only ends the stream, so the page must ask why. */
function askIfGone() {
  const { id } = shownGame();
  api("GET", `/games/${id}/access`).catch((error) => leaveIfGone(id, problemOf(error)));
}

/**
 * In the tab that joined, each page's address keeps the link, for "Open in Safari". A link that can
 * score is kept only briefly, or whoever shares the page of a result would give it away unawares.
 */
function keepLink() {
  const key = `link:${shownGame().id}`;
  const [link] = location.hash.match(/^#link=\w+/) ?? [sessionStorage.getItem(key)];
  if (!link) return;
  sessionStorage.setItem(key, link);
  const { at, role } = load(joinedKey(link.replace("#link=", "")), { at: 0, role: "" });
  const left = role === "viewer" ? Infinity : at + HAND_OVER_MS - Date.now();
  if (left > 0 && !location.hash) history.replaceState(null, "", link);
  if (left <= 0 && location.hash.startsWith(link))
    history.replaceState(null, "", location.pathname + location.search);
}

keepLink();
setInterval(keepLink, 10_000);
onWake(keepLink);
document.addEventListener("scorekeeper:head", dropErased);
document.addEventListener("scorekeeper:drawn", dropErased);
dropErased();
document.addEventListener("scorekeeper:head", () => drawNotices(shownGame()));
drawNotices(shownGame());
document.addEventListener("scorekeeper:head", checkReceipts);
document.addEventListener("scorekeeper:drawn", checkReceipts);
onWake(checkReceipts);
checkReceipts();
if (document.querySelector("[data-live]")) keepDrawn("[data-live]", shownGame, askIfGone);
