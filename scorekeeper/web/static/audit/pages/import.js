import { api } from "../../web/js/api.js";
import { draw, find, h } from "../../web/js/dom.js";
import { onSubmit, refusal } from "../../web/js/forms.js";
import { gettext, ngettext } from "../../web/js/words.js";

const [form, outcome] = [find("#import"), find("#imported")];

/** @param {{added: number, tokens: unknown}} answer Only a game that is new here has tokens. */
function verdict({ added, tokens }) {
  if (tokens) return gettext("The file verifies. The game is imported, and this phone owns it.");
  if (added)
    return ngettext(
      "The file verifies. {count} later event was added to the game.",
      "The file verifies. {count} later events were added to the game.",
      added,
    );
  return gettext(
    "The file verifies, and this server already has all of it. Nothing was added, and a file gives no access to a game that is already here.",
  );
}

onSubmit(form, async (data) => {
  draw(outcome);
  const file = data.get("file");
  // The server would hang up in mid-upload, which a browser reports as a lost connection.
  if (file instanceof File && file.size > Number(form.dataset.mostBytes))
    throw refusal(
      gettext(
        "This file is larger than {size}. The server’s operator can import it with “scorekeeper import_game”.",
        { size: String(form.dataset.mostSize) },
      ),
      "file",
    );
  const answer = await api("POST", "/imports", data);
  draw(
    outcome,
    h("p", { class: "notice" }, verdict(answer)),
    answer.readable &&
      h(
        "a",
        { class: "button primary large", href: `/games/${answer.id}` },
        gettext("Open the game"),
      ),
  );
});
