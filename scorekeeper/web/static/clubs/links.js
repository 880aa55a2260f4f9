// Links to hand on: a new invitation's, which is shown only once, and copying and printing.

import { ask, toast } from "../web/js/dialogs.js";
import { find, h, onTap } from "../web/js/dom.js";
import { gettext } from "../web/js/words.js";

onTap("[data-copy]", (button) => {
  find(button.dataset.copy ?? "", HTMLInputElement).select();
  // Plain HTTP has no navigator.clipboard.
  if (document.execCommand("copy")) toast(gettext("Copied"));
});
onTap("[data-print]", () => print());

document.addEventListener("clubs:sent", (event) => {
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
