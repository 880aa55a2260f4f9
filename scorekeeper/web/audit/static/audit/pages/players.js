import { append, identify, persist } from "../../web/js/api.js";
import { h, onTap, pageData } from "../../web/js/dom.js";
import { say } from "../../web/js/words.js";
import { leave } from "../outcome.js";
import { review } from "../review.js";
import { askAndSend, onSubmit } from "../sending.js";

/** @type {import("../../web/js/types.js").Game} */
const game = pageData("game");

onTap("[data-audit=rename]", ({ dataset }) => {
  const player = game.players[Number(dataset.seat)];
  /** @param {FormData} data */
  async function send(data) {
    const events = identify([{ type: "rename", player: player.id, name: data.get("name") }]);
    await persist(() => append(game.id, { events }));
    await leave(say("audit.saved"));
  }
  askAndSend(
    { title: say("audit.rename"), action: say("save"), send },
    h("p", { class: "muted" }, say("audit.rename_help")),
    h(
      "label",
      {},
      say("audit.name"),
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
  if (seats[0] === seats[1]) return say("audit.same_seat");
  return review(game, { type: "swap_seats", seats }, { title: say("audit.swap") });
});

onSubmit(document.getElementById("substitute"), (data) => {
  const entry = {
    type: "substitute",
    seat: Number(data.get("seat")),
    name: data.get("name"),
    from_row: data.get("from_row") || null,
  };
  return review(game, entry, { title: say("audit.substitute") });
});
