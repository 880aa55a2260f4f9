// Trades the secret in the link's fragment for this browser's access.

import { api, persist, problemOf } from "../api.js";
import { find } from "../dom.js";

async function join() {
  try {
    const grant = await persist(() => api("POST", "/join", { secret: location.hash.slice(1) }));
    // Replacing the address keeps the secret out of the Back button.
    location.replace(`/games/${grant.game}${grant.seat === null ? "#joined" : ""}`);
  } catch (error) {
    const problem = problemOf(error);
    find("#progress").textContent = problem.message;
    find("#again").hidden = !problem.passing;
  }
}

find("#again").onclick = join;
addEventListener("hashchange", join);
join();
