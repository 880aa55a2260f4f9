import { api, persist, problemOf } from "../../web/js/api.js";
import { h, onTap, pageData } from "../../web/js/dom.js";
import { say } from "../../web/js/words.js";
import { leave } from "../outcome.js";
import { forgetReceipts } from "../receipts.js";
import { askAndSend, onSubmit } from "../sending.js";

const { id } = pageData("game");
const forGood = () => h("p", { class: "notice warning" }, say("audit.for_good"));

onSubmit(document.getElementById("erase"), async (data) => {
  const ticked = [...document.querySelectorAll("#erase label:has(:checked)")];
  if (!ticked.length) return say("audit.tick_something");
  const wanted = {
    players: data.getAll("players"),
    actors: data.getAll("actors"),
    notes: data.getAll("notes").map(Number),
  };
  async function send() {
    await persist(() => api("POST", `/games/${id}/erasures`, wanted));
    await leave(say("audit.erased"));
  }
  await askAndSend(
    { title: say("audit.erase"), action: say("audit.erase_now"), danger: true, send },
    h(
      "ul",
      { class: "ruled" },
      ticked.map((label) => h("li", {}, label.textContent)),
    ),
    forGood(),
  );
  return undefined;
});

async function purge() {
  let tries = 0;
  try {
    await persist(() => {
      tries += 1;
      return api("DELETE", `/games/${id}`);
    });
  } catch (error) {
    // If an earlier try worked and its reply was lost, the game is no longer found.
    if (tries === 1 || problemOf(error).code !== "not_found") throw error;
  }
  forgetReceipts(id);
  await leave("", "/");
}

onTap("[data-audit=purge]", () =>
  askAndSend(
    { title: say("audit.purge"), action: say("audit.purge_now"), danger: true, send: purge },
    forGood(),
    h("label", {}, h("input", { type: "checkbox", required: true }), say("audit.understood")),
  ),
);
