import { append, identify, persist } from "../../web/js/api.js";
import { h, onTap, pageData } from "../../web/js/dom.js";
import { askAndSend, leave, onSubmit, refusal } from "../../web/js/forms.js";
import { gettext } from "../../web/js/words.js";
import { review } from "../review.js";

/** @type {import("../../web/js/types.js").Game} */
const game = pageData("game");

onTap("[data-audit=rename]", ({ dataset }) => {
  const player = game.players[Number(dataset.seat)];
  /** @param {FormData} data */
  async function work(data) {
    const events = identify([{ type: "rename", player: player.id, name: data.get("name") }]);
    await persist(() => append(game.id, { events }));
    await leave({ message: gettext("The change is on the record") });
  }
  askAndSend(
    { title: gettext("Correct a name"), action: gettext("Save"), work },
    h(
      "p",
      { class: "muted" },
      gettext("For the same person. If someone else takes the seat, record a substitute."),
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

onSubmit(document.getElementById("substitute"), (data) => {
  const entry = {
    type: "substitute",
    seat: Number(data.get("seat")),
    name: data.get("name"),
    from_row: data.get("from_row") || null,
  };
  return review(game, entry, { title: gettext("A substitute") });
});
