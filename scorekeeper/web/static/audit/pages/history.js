import { api, persist } from "../../web/js/api.js";
import { pageData } from "../../web/js/dom.js";
import { gettext } from "../../web/js/words.js";
import { leave } from "../outcome.js";
import { onSubmit } from "../sending.js";

onSubmit(document.getElementById("device"), async (data) => {
  await persist(() =>
    api("POST", `/games/${pageData("game").id}/access`, { name: data.get("name") }),
  );
  await leave(gettext("The name is saved"));
});
