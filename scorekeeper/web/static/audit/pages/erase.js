import { api, persist, problemOf } from "../../web/js/api.js";
import { h, onTap, pageData } from "../../web/js/dom.js";
import { forgetGame } from "../../web/js/forgetting.js";
import { askAndSend, leave, onSubmit, refusal } from "../../web/js/forms.js";
import { gettext } from "../../web/js/words.js";

const { id } = pageData("game");
const forGood = () =>
  h(
    "p",
    { class: "notice warning" },
    gettext("This cannot be undone. Exports and backups made earlier are not affected."),
  );

onSubmit(document.getElementById("erase"), async (data) => {
  const ticked = [...document.querySelectorAll("#erase label:has(:checked)")];
  if (!ticked.length) throw refusal(gettext("Tick at least one name or note."));
  const wanted = {
    players: data.getAll("players"),
    actors: data.getAll("actors"),
    notes: data.getAll("notes").map(Number),
  };
  async function work() {
    await persist(() => api("POST", `/games/${id}/erasures`, wanted));
    await leave({ message: gettext("Erased") });
  }
  await askAndSend(
    { title: gettext("Erase these?"), action: gettext("Erase for good"), danger: true, work },
    h(
      "ul",
      { class: "ruled" },
      ticked.map((label) => h("li", {}, label.textContent)),
    ),
    forGood(),
  );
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
  await forgetGame(id);
  await leave({ to: "/", replace: true });
}

onTap("[data-audit=purge]", () =>
  askAndSend(
    {
      title: gettext("Delete the whole game?"),
      action: gettext("Delete for good"),
      danger: true,
      work: purge,
    },
    forGood(),
    h(
      "label",
      {},
      h("input", { type: "checkbox", required: true }),
      gettext("I understand that the game will be gone for everyone"),
    ),
  ),
);
