// Says what the invitation in the link's fragment is for, before anyone fills in a form.

import { api, persist, problemOf } from "../web/js/api.js";
import { find } from "../web/js/dom.js";
import { say } from "../web/js/words.js";

addEventListener("hashchange", () => location.reload());

try {
  const invitation = await persist(() =>
    api("POST", "/invitations/preview", { secret: location.hash.slice(1) }),
  );
  const word = invitation.club ? invitation.role : "operator";
  find("#invited").textContent = say(`clubs.invited.${word}`, { club: invitation.club_name });
  find("#ways").hidden = false;
} catch (error) {
  find("#invited").textContent = problemOf(error).message;
}
