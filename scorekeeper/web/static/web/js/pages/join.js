// Trades the secret in a link's fragment for this browser's access: to a game, or to the game of
// the table whose card was scanned.

import { api, persist, problemOf } from "../api.js";
import { find } from "../dom.js";
import { leave, send } from "../forms.js";

const [progress, again] = [find("#progress"), find("#again")];

async function join() {
  try {
    const route = progress.dataset.route ?? "";
    const answer = await persist(() => api("POST", route, { secret: location.hash.slice(1) }));
    const to = answer.path ?? `/games/${answer.game}${answer.seat === null ? "#joined" : ""}`;
    // Replacing the address keeps the secret out of the Back button.
    await leave({ to, replace: true });
  } catch (error) {
    const problem = problemOf(error);
    progress.textContent = problem.message;
    again.hidden = !problem.passing;
  }
}

again.onclick = () => send(again, join);
addEventListener("hashchange", () => leave());
send(again, join);
