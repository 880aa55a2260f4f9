// Keeps the latest head that this phone saw, and warns when the server's history loses it.

import { api, problemOf } from "../web/js/api.js";
import { draw, find, h } from "../web/js/dom.js";
import { load, store } from "../web/js/storage.js";
import { gettext } from "../web/js/words.js";

/** @typedef {{seq: number, hash: string}} Receipt */
/** @typedef {{latest: Receipt | null, lost: (Receipt & {accepted?: boolean})[]}} Receipts */

const keyOf = (/** @type {string} */ gameId) => `receipts:${gameId}`;

/** @type {(gameId: string) => Receipts} */
const receiptsOf = (gameId) => load(keyOf(gameId), { latest: null, lost: [] });

/**
 * Silences the warning for the receipts lost so far, as after a restore. They stay listed.
 * @param {string} gameId
 */
export function acceptLostReceipts(gameId) {
  const { latest, lost } = receiptsOf(gameId);
  store(keyOf(gameId), { latest, lost: lost.map((each) => ({ ...each, accepted: true })) });
}

/**
 * Takes `head` as the new receipt, but only once the old one has been checked.
 * One that the history lacks is kept for as long as it is lacking.
 * @param {string} gameId
 * @param {Receipt} head
 */
export async function keepReceipt(gameId, { seq, hash }) {
  const kept = receiptsOf(gameId);
  const held = [...kept.lost, ...(kept.latest ? [kept.latest] : [])];
  /** @type {Receipt[]} */
  const lost = [];
  let latest = { seq, hash };
  try {
    for (const receipt of held) {
      const isShown = receipt.hash === hash && !kept.lost.includes(receipt);
      if (isShown || (await isInHistory(gameId, receipt))) {
        // A page may show an old head: from the history, or from the browser's cache.
        if (receipt.seq > latest.seq) latest = receipt;
      } else if (!lost.some((each) => each.hash === receipt.hash)) lost.push(receipt);
    }
  } catch (error) {
    // Without an answer nothing is known, so the old receipt stays until the next try.
    problemOf(error);
    return;
  }
  const anotherTabWrote = JSON.stringify(receiptsOf(gameId)) !== JSON.stringify(kept);
  if (anotherTabWrote) await keepReceipt(gameId, { seq, hash });
  else store(keyOf(gameId), { latest, lost });
}

/**
 * @param {string} gameId
 * @param {Receipt} receipt
 */
async function isInHistory(gameId, { seq, hash }) {
  try {
    return (await api("GET", `/games/${gameId}/receipts/${seq}`)).hash === hash;
  } catch (error) {
    if (problemOf(error).code !== "not_found") throw error;
    // Lost access is a 404 too, and says nothing of the history. Then this throws as well.
    await api("GET", `/games/${gameId}/receipts/1`);
    return false;
  }
}

/** @param {string} gameId */
export function warnOfLostReceipts(gameId) {
  const { lost } = receiptsOf(gameId);
  const unexplained = lost.find(({ accepted }) => !accepted);
  const list = document.getElementById("lost-receipts");
  if (list) {
    list.hidden = !lost.length;
    find("[data-audit=accept-lost]", HTMLElement, list).hidden = !unexplained;
    draw(
      find("ul", HTMLElement, list),
      lost.map(({ seq, hash }) => h("li", {}, h("code", { class: "receipt" }, `${seq}:${hash}`))),
    );
  }
  const shown = document.querySelector(".rewritten");
  if (!unexplained) shown?.remove();
  if (shown || !unexplained) return;
  const link = !list && h("a", { href: `/games/${gameId}/record` }, gettext("See the receipts"));
  const warning = h(
    "p",
    { class: "notice error rewritten", role: "alert" },
    gettext("The server’s history no longer contains what this phone saw at event {seq}.", {
      seq: unexplained.seq,
    }),
    " ",
    link,
  );
  (document.querySelector(".notices") ?? find("main")).prepend(warning);
}
