import { append, identify, persist } from "../../web/js/api.js";
import { choose } from "../../web/js/dialogs.js";
import { find, h, onTap, pageData } from "../../web/js/dom.js";
import { askAndSend, leave, onSubmit, refusal } from "../../web/js/forms.js";
import { acceptNames, isSameName } from "../../web/js/people.js";
import { gettext } from "../../web/js/words.js";
import { review } from "../review.js";

/** @type {import("../../web/js/types.js").Game} */
const game = pageData("game");
/** Those who have left their seats. @type {typeof game.players} */
const away = pageData("away");
const everyone = [...game.players, ...away];

/** @param {HTMLElement} button */
const playerOf = ({ dataset }) => everyone.filter(({ id }) => id === dataset.player)[0];
/** @param {typeof everyone} players */
const namesOf = (players) => players.map(({ name }) => name);

onTap("[data-audit=rename]", (button) => {
  const player = playerOf(button);
  /** @param {FormData} data */
  async function work(data) {
    const name = String(data.get("name"));
    if (!(await acceptNames([name], namesOf(everyone.filter((each) => each !== player)))))
      throw refusal(gettext("Choose another name."), "name");
    const events = identify([{ type: "rename", player: player.id, name }]);
    await persist(() => append(game.id, { events }));
    await leave({ message: gettext("The change is saved") });
  }
  askAndSend(
    { title: gettext("Correct a name"), action: gettext("Save"), work },
    h(
      "p",
      { class: "muted" },
      gettext("For the same person. If someone else takes the seat, record a substitute."),
    ),
    game.confirmations.some(({ outdated }) => !outdated) &&
      h(
        "p",
        { class: "notice warning" },
        gettext("Everyone who has confirmed the sheet will have to confirm it again."),
      ),
    h(
      "label",
      {},
      gettext("Name"),
      h("input", {
        name: "name",
        value: player.name,
        maxlength: 60,
        required: true,
        autocomplete: "off",
      }),
    ),
  );
});

onSubmit(document.getElementById("swap"), async (data) => {
  const seats = [Number(data.get("one")), Number(data.get("other"))];
  if (seats[0] === seats[1]) throw refusal(gettext("Choose two different players."), "other");
  return review(game, { type: "swap_seats", seats }, { title: gettext("Swap seats") });
});

onTap("[data-audit=take-back]", ({ dataset: { substitutionId: substitution } }) =>
  review(game, { type: "take_back", substitution }, { title: gettext("Take back a substitution") }),
);

onTap("[data-audit=come-back]", (button) => {
  const { seat, name } = playerOf(button);
  find("#substitute [name=seat]", HTMLSelectElement).value = String(seat);
  find("#substitute [name=name]", HTMLInputElement).value = name;
  find("#substitute [name=from_row]").focus();
});

/**
 * A name that has been in this seat before is probably its player, back again.
 * @param {number} seat
 * @param {string} name
 */
async function arrival(seat, name) {
  const substitute = { type: "substitute", seat, name };
  const known = everyone.find((each) => each.seat === seat && isSameName(each.name, name));
  if (!known) return (await acceptNames([name], namesOf(everyone))) ? substitute : null;
  const isSame = await choose(gettext("Is this the same {name}?", { name: known.name }), [
    { value: true, label: gettext("Yes, the same person"), class: "primary" },
    { value: false, label: gettext("No, someone else with that name") },
  ]);
  if (isSame === null) return null;
  return isSame ? { type: "come_back", player: known.id } : substitute;
}

onSubmit(document.getElementById("substitute"), async (data) => {
  const who = await arrival(Number(data.get("seat")), String(data.get("name")));
  const when = { from_row: data.get("from_row") || null };
  if (who) await review(game, { ...who, ...when }, { title: gettext("A substitute") });
});
