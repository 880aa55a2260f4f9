import { workOffline } from "../offline.js";
import { load } from "../storage.js";

// Only a game's own page sends its outbox, so say which games still need opening.
for (const badge of document.querySelectorAll("[data-unsent]")) {
  badge.toggleAttribute("hidden", !load(`outbox:${badge.getAttribute("data-unsent")}`, []).length);
}
workOffline();
