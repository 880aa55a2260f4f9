// Says, on every page of a game, that the server's history has lost one of this phone's receipts.

import { draw, find, h } from "../web/js/dom.js";
import { gettext } from "../web/js/words.js";
import { receiptsOf } from "./receipts.js";

/** @param {string} gameId */
export function warnOfLostReceipts(gameId) {
  const { lost } = receiptsOf(gameId);
  const list = document.getElementById("lost-receipts");
  if (list) {
    list.hidden = !lost.length;
    draw(
      find("ul", HTMLElement, list),
      lost.map(({ seq, hash }) => h("li", {}, h("code", { class: "receipt" }, `${seq}:${hash}`))),
    );
  }
  const shown = document.querySelector(".rewritten");
  if (!lost.length) shown?.remove();
  if (shown || !lost.length) return;
  const link = !list && h("a", { href: `/games/${gameId}/record` }, gettext("See the receipts"));
  const warning = h(
    "p",
    { class: "notice error rewritten", role: "alert" },
    gettext("The server’s history no longer contains what this phone saw at event {seq}.", {
      seq: lost[0].seq,
    }),
    " ",
    link,
  );
  (document.querySelector(".notices") ?? find("main")).prepend(warning);
}
