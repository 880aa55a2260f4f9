// Says what the invitation in the link's fragment is for, before anyone fills in a form.

import { api, persist, problemOf } from "../web/js/api.js";
import { find } from "../web/js/dom.js";
import { leave } from "../web/js/forms.js";
import { gettext } from "../web/js/words.js";

addEventListener("hashchange", () => leave());

try {
  const invitation = await persist(() =>
    api("POST", "/invitations/preview", { secret: location.hash.slice(1) }),
  );
  const club = invitation.club_name;
  find("#invited").textContent = !invitation.club
    ? gettext("You are invited to create an account on this server.")
    : invitation.role === "organiser"
      ? gettext("You are invited to be an organiser of “{club}”.", { club })
      : gettext("You are invited to be a referee of “{club}”.", { club });
  find("#ways").hidden = false;
} catch (error) {
  find("#invited").textContent = problemOf(error).message;
}
