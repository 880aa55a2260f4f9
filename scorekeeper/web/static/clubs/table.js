// Trades the secret on a table's card for a place at its game.

import { api, persist, problemOf } from "../web/js/api.js";
import { find } from "../web/js/dom.js";

async function open() {
  try {
    const table = await persist(() =>
      api("POST", "/tables/open", { secret: location.hash.slice(1) }),
    );
    location.replace(table.path);
  } catch (error) {
    const problem = problemOf(error);
    find("#progress").textContent = problem.message;
    find("#again").hidden = !problem.passing;
  }
}

find("#again").onclick = open;
addEventListener("hashchange", open);
open();
