// Game over: the winner, the story of the game, and what the table does next.

import { api, problemOf } from "../api.js";
import { draw, find, h, icon } from "../dom.js";
import { leave, send } from "../forms.js";
import { ownPlayer } from "../people.js";
import { fittedName } from "../sheet/header.js";
import { race } from "../sheet/parts.js";
import { remember, startRematch } from "../starting.js";
import { gettext, points } from "../words.js";

/** @import {Game, Table} from "../types.js" */
/** @typedef {{text: string | null, path: string | null}} Lead How these players' record stands. */

// More sides than these go down the summary, in order of place, rather than across it.
const MOST_ACROSS = 4;
// Winners' names with more letters than these are set smaller.
const LONG_NAMES = 14;
// The Back button may bring this page from the browser's cache, as it was before its rematch.
const FOLLOWED = "followed";

/** @type {Lead | null} */
let lead = null;
/** @type {Table} */
let latest;

// What is folded away on a screen belongs on paper all the same.
addEventListener("beforeprint", () =>
  document.querySelector("details.sign-off")?.setAttribute("open", ""),
);

/**
 * The part's marks say what it is for: `data-brief` on a TV, `data-league` and `data-scores`.
 * @param {Table} game
 * @param {HTMLElement} part
 */
export async function drawEnding(game, part) {
  latest = game;
  const redraw = () => draw(part, latest.status !== "playing" && ending(latest, part.dataset));
  redraw();
  followRematch(part);
  if (game.status !== "finished" || game.unconfirmed || "league" in part.dataset) return;
  const answer = await api("GET", `/games/${game.id}/lead`).catch(problemOf);
  lead = answer instanceof Error ? null : answer;
  redraw();
}

/**
 * @param {Table} game
 * @param {DOMStringMap} marks
 */
function ending(game, marks) {
  const story = game.sheet.ending;
  if ("brief" in marks) return h("section", { class: "ending" }, result(game, false));
  const share = () =>
    send(document.body, async () => (await import("./picture.js")).offerPicture(game, lead?.text));
  return h(
    "section",
    { class: "ending stack" },
    result(game, true),
    h(
      "div",
      { class: "row fill no-print" },
      nextGame(game, marks),
      story && h("button", { class: "large", onclick: share }, icon("upload"), gettext("Picture")),
    ),
    story?.race &&
      h(
        "div",
        { class: "card race" },
        h("h3", {}, gettext("The race")),
        h("p", {}, story.race),
        race(game),
      ),
    turning(game),
    story &&
      h("div", { class: "card" }, game.totals.length > MOST_ACROSS ? ranking(game) : figures(game)),
    game.substitutions.map(({ text }) =>
      h("p", { class: "small", "data-substitution": true }, text),
    ),
  );
}

/**
 * @param {Table} game
 * @param {boolean} tappable
 */
function result({ sheet, winners }, tappable) {
  const names = winners.map((side) =>
    h("span", { class: "winner" }, sheet.header.sides[side].name),
  );
  const letters = names.map((name) => name.textContent).join().length;
  const record = lead?.text ?? gettext("Your record together");
  return h(
    "div",
    { class: "result" },
    sheet.ending && h("span", { class: "cup" }, icon("trophy")),
    h("p", { class: "eyebrow" }, `${sheet.title} · ${gettext("Game over")}`),
    h(
      "h2",
      { class: (!sheet.ending || letters > LONG_NAMES) && "long" },
      sheet.ending ? names : gettext("Abandoned, with no result"),
    ),
    h("p", {}, sheet.won_by ?? sheet.ending?.how),
    // Its place is kept, so that no button moves under a finger when the server answers.
    sheet.ending &&
      h(
        "p",
        { class: "lead" },
        tappable && lead?.path ? h("a", { href: lead.path }, record, icon("forward")) : lead?.text,
      ),
  );
}

/** @param {Table} game */
function turning({ sheet, winners }) {
  const { row, title, text, reason } = sheet.ending?.turning ?? {};
  return (
    row &&
    h(
      "button",
      { class: "card turning", "data-row": row, "data-side": winners[0] },
      h("span", {}, h("b", {}, title), text, h("small", { class: "muted" }, reason)),
      icon("forward"),
    )
  );
}

/** @param {Table} game */
const summary = ({ sheet, totals }) => [
  { label: gettext("Total"), values: totals },
  ...sheet.figures,
];

/** @param {Table} game */
function figures(game) {
  const names = game.sheet.header.sides.map((each) => h("th", { scope: "col" }, fittedName(each)));
  const lines = [{ label: gettext("Place"), values: game.places }, ...summary(game)].map(
    ({ label, values }) =>
      h(
        "tr",
        {},
        h("th", { scope: "row" }, label),
        values.map((value) => h("td", {}, points(value))),
      ),
  );
  return h(
    "table",
    { class: "table figures" },
    h("thead", {}, h("tr", {}, h("td"), names)),
    h("tbody", {}, lines),
  );
}

/** @param {Table} game */
function ranking(game) {
  const { places, sheet } = game;
  const columns = summary(game);
  const heads = columns.map(({ label }) => h("th", { scope: "col", class: "number" }, label));
  const lines = [...sheet.header.sides]
    .sort((one, other) => places[one.side] - places[other.side])
    .map((each) =>
      h(
        "tr",
        {},
        h("td", {}, places[each.side]),
        h("th", { scope: "row" }, fittedName(each)),
        columns.map(({ values }) => h("td", { class: "number" }, points(values[each.side]))),
      ),
    );
  return h(
    "div",
    { class: "scroll", tabindex: 0, role: "group", "aria-label": gettext("Totals") },
    h(
      "table",
      { class: "table ranking" },
      h("thead", {}, h("tr", {}, h("th", { scope: "col" }, gettext("Place")), h("td"), heads)),
      h("tbody", {}, lines),
    ),
  );
}

/**
 * The way on from this game, if this phone has one.
 * @param {Game} game
 * @param {DOMStringMap} marks
 */
function nextGame(game, marks) {
  /** @type {(href: string, label: string) => HTMLElement} */
  const link = (href, label) => h("a", { class: "button primary large", href }, label);
  if ("league" in marks) return link(`/games/${game.id}/next`, gettext("Next game"));
  if (game.rematch) return link(addressOf(game.rematch), gettext("To the rematch"));
  const onclick = () => send(find("#rematch"), () => rematch(game));
  return (
    "scores" in marks &&
    h("button", { id: "rematch", class: "primary large", onclick }, gettext("Rematch"))
  );
}

/** @param {Game} game */
function rematch(game) {
  const { kind, players, preset, rules } = game;
  const names = players.map(({ name, erased }) => (erased ? "" : name));
  remember({ kind, players: names, preset, rules }, ownPlayer(game)?.seat ?? null);
  history.replaceState(FOLLOWED, "");
  // An erased player's seat needs a name first.
  return names.every(Boolean) ? startRematch(game) : leave({ to: `/new/${kind}` });
}

/**
 * This page, for another game: a TV stays a TV, and the address keeps the link that it came by.
 * @param {string} id
 */
const addressOf = (id) => location.pathname.replace(/[0-9a-f-]{36}/, id) + location.hash;

/**
 * Goes to the rematch when the stream tells of it. One that the game had when the page was opened
 * is not followed, or nobody could look back.
 * @param {HTMLElement} part
 */
function followRematch(part) {
  if ("hadRematch" in part.dataset || history.state === FOLLOWED) return;
  document.addEventListener("scorekeeper:rematch", go);
  go();
}

function go() {
  const { rematch: id, busy } = document.body.dataset;
  if (!id) return;
  // Whoever is reading or writing something goes when they have done.
  const dialog = document.querySelector("dialog[open]");
  if (dialog) dialog.addEventListener("close", go);
  else if (busy === undefined) {
    history.replaceState(FOLLOWED, "");
    leave({ to: addressOf(id), message: gettext("The rematch has begun") });
  }
}
