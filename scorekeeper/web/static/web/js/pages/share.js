import { api, persist, problemOf } from "../api.js";
import { choose, toast } from "../dialogs.js";
import { find, h, onTap } from "../dom.js";
import { gettext } from "../words.js";

const link = find("#link", HTMLInputElement);

onTap("#copy", async () => {
  link.select();
  // Plain HTTP has no clipboard API, but still has the old command.
  const copied = await (navigator.clipboard?.writeText(link.value).then(
    () => true,
    () => false,
  ) ?? document.execCommand("copy"));
  if (copied) toast(gettext("Copied"));
});

onTap("[data-revoke]", async ({ dataset }) => {
  const options = [{ value: true, label: gettext("Revoke"), class: "danger" }];
  if (!(await choose(gettext("Revoke"), options, h("p", {}, dataset.warning)))) return;
  try {
    await persist(() => api("DELETE", dataset.revoke ?? ""));
  } catch (error) {
    if (problemOf(error).status !== 404) return toast(problemOf(error).message);
  }
  location.reload();
});
