// Links to hand on: a new invitation's, which is shown only once, and copying and printing.

import { ask, toast } from "../web/js/dialogs.js";
import { find, h, onTap } from "../web/js/dom.js";
import { say } from "../web/js/words.js";

onTap("[data-copy]", (button) => {
  find(button.dataset.copy ?? "", HTMLInputElement).select();
  // Plain HTTP has no navigator.clipboard.
  if (document.execCommand("copy")) toast(say("clubs.copied"));
});
onTap("[data-print]", () => print());

document.addEventListener("clubs:sent", (event) => {
  const url = event instanceof CustomEvent && event.detail.url;
  if (!url) return;
  ask(say("clubs.invitation"), () => [
    h(
      "label",
      {},
      say("clubs.send_link"),
      h("input", { id: "invitation", readonly: true, value: url }),
    ),
    h("button", { class: "primary", "data-copy": "#invitation" }, say("clubs.copy")),
  ]);
});
