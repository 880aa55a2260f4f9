// Shows a new invitation's link, which the server gives only once.

import { ask } from "../web/js/dialogs.js";
import { h } from "../web/js/dom.js";
import { gettext } from "../web/js/words.js";

document.addEventListener("scorekeeper:sent", (event) => {
  const url = event instanceof CustomEvent && event.detail.url;
  if (!url) return;
  ask(gettext("Invitation"), () => [
    h(
      "label",
      {},
      gettext(
        "Send this link to one person. It works once, within seven days, and is shown only now.",
      ),
      h("input", { id: "invitation", readonly: true, value: url }),
    ),
    h("button", { class: "primary", "data-copy": "#invitation" }, gettext("Copy the link")),
  ]);
});
