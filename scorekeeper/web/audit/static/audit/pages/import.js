import { api } from "../../web/js/api.js";
import { draw, find, h } from "../../web/js/dom.js";
import { say } from "../../web/js/words.js";
import { onSubmit } from "../sending.js";

const [form, outcome] = [find("#import"), find("#imported")];

onSubmit(form, async (data) => {
  draw(outcome);
  const file = data.get("file");
  // The server would hang up in mid-upload, which a browser reports as a lost connection.
  if (file instanceof File && file.size > Number(form.dataset.mostBytes))
    return say("audit.too_large");
  const { id, added, tokens } = await api("POST", "/imports", data);
  const word = tokens ? "imported" : added ? "extended" : "known";
  draw(
    outcome,
    h("p", { class: "notice" }, say(`audit.${word}`, { count: added })),
    h("a", { class: "button primary large", href: `/games/${id}` }, say("audit.open")),
  );
  return undefined;
});
