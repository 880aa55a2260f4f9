// A finished game from paper: its players and their totals. It may take a mistyped one's place.

import { once, persist } from "../api.js";
import { draw, find, h, pageData } from "../dom.js";
import { leave, onSubmit } from "../forms.js";
import { acceptNames } from "../people.js";
import { load, same, store } from "../storage.js";
import { gettext, ngettext } from "../words.js";

/** @import {Setup} from "../starting.js" */
/** @typedef {{sides: number, lowest_wins: boolean, rules: object}} Way */

/** @type {{kind: string, usual: number, ways: Record<string, Way[]>}[]} */
const kinds = pageData("kinds");
/** @type {{id: string, setup: Setup, totals: number[], winners: number[], lowest_wins: boolean, at: string} | null} */
const old = pageData("old");
const form = find("#finished", HTMLFormElement);
const [kindList, seatList, wayList, winnerList] = ["kind", "seats", "way", "winners"].map((name) =>
  find(`[name=${name}]`, HTMLSelectElement),
);
const date = find("[name=waited]", HTMLInputElement);
const DAY_MS = 24 * 3600 * 1000;
/** @param {Date} moment A date field counts in UTC, so this is the midnight there of the phone's own date. */
const midnightOf = (moment) => Date.UTC(moment.getFullYear(), moment.getMonth(), moment.getDate());
const today = midnightOf(new Date());
const openedAt = Date.now();
const playedAt = new Date(old?.at ?? openedAt);
const lastPlayers = old?.setup.players ?? load("last-players", /** @type {string[]} */ ([]));

/** @param {number} length */
const upTo = (length) => Array.from({ length }, (_item, at) => at);
const kind = () => kinds[kindList.selectedIndex];
const way = () => kind().ways[seatList.value][wayList.selectedIndex];
const seats = () => upTo(Number(seatList.value));
const seatsOf = (/** @type {number} */ side) => seats().filter((at) => at % way().sides === side);
const sides = () => upTo(way().sides).map(seatsOf);
const field = (/** @type {string} */ name) => find(`[name="${name}"]`, HTMLInputElement);
const typed = (/** @type {string} */ name) => field(name).value;
const playerLabel = (/** @type {number} */ seat) =>
  gettext("Player {number}", { number: seat + 1 });

/**
 * @param {HTMLSelectElement} list
 * @param {[string | number, string][]} options Each value with its label.
 * @param {(string | number)[]} wanted The first of these that is on offer is chosen.
 */
function offer(list, options, ...wanted) {
  list.replaceChildren(...options.map(([value, label]) => h("option", { value }, label)));
  const values = options.map(([value]) => String(value));
  list.value = wanted.map(String).find((value) => values.includes(value)) ?? values[0];
}

/** @param {Way} way */
function wayLabel({ sides, lowest_wins: lowestWins }) {
  const teams =
    sides === seats().length
      ? gettext("Everyone for themselves")
      : ngettext("In {count} team", "In {count} teams", sides);
  return lowestWins ? gettext("{teams}, lowest total wins", { teams }) : teams;
}

function offerWinners() {
  const names = (/** @type {number} */ side) =>
    seatsOf(side).map((seat) => typed(`players[${seat}]`).trim() || playerLabel(seat));
  offer(
    winnerList,
    [
      ["", way().lowest_wins ? gettext("The lowest total") : gettext("The highest total")],
      ...upTo(way().sides).map(
        (side) => /** @type {[number, string]} */ ([side, names(side).join(" + ")]),
      ),
    ],
    winnerList.value,
  );
}

/** @param {number} side */
function sideRow(side) {
  const names = seatsOf(side).map((seat) =>
    h("input", {
      name: `players[${seat}]`,
      value: lastPlayers[seat] ?? "",
      placeholder: playerLabel(seat),
      "aria-label": playerLabel(seat),
      maxlength: 60,
      autocapitalize: "words",
      required: true,
    }),
  );
  // With no `inputmode`, as the keypads that it asks for have no minus on an iPhone.
  const total = h("input", {
    name: `totals[${side}]`,
    type: "number",
    value: old?.totals[side],
    placeholder: gettext("Total"),
    "aria-label": gettext("Total {number}", { number: side + 1 }),
    required: true,
  });
  return h("div", { class: "pair fields" }, h("div", { class: "labelled" }, names), total);
}

/** @param {string | number} count Of players. The game's usual one stands in if it will not do. */
function layOut(count) {
  const counts = Object.keys(kind().ways);
  offer(
    seatList,
    counts.map((each) => [each, each]),
    count,
    kind().usual,
  );
  const ways = kind().ways[seatList.value];
  offer(
    wayList,
    ways.map((each) => [JSON.stringify(each.rules), wayLabel(each)]),
    wayList.value,
  );
  wayList.closest("label")?.toggleAttribute("hidden", ways.length === 1);
  draw(find("#sides"), upTo(way().sides).map(sideRow));
  offerWinners();
}

/** @param {NonNullable<typeof old>} game */
function fillIn({ setup, totals, winners, lowest_wins: lowestWins }) {
  kindList.value = setup.kind;
  layOut(setup.players.length);
  const ways = kind().ways[seatList.value];
  const place = ways.findIndex(
    (each) => each.sides === totals.length && each.lowest_wins === lowestWins,
  );
  wayList.selectedIndex = Math.max(place, 0);
  layOut(setup.players.length);
  const best = (lowestWins ? Math.min : Math.max)(...totals);
  const leaders = upTo(totals.length).filter((side) => totals[side] === best);
  winnerList.value = same(winners, leaders) ? "" : String(winners[0]);
}

/** A game keeps its time of day. The figure must not change between tries, which share a key. */
function waited() {
  if (old && date.valueAsNumber === midnightOf(playedAt)) return undefined;
  const [year, month, day] = date.value.split("-").map(Number);
  const moment = new Date(playedAt).setFullYear(year, month - 1, day);
  return Math.min(Math.max(Math.round((openedAt - moment) / 1000), 0), (366 * DAY_MS) / 1000);
}
/** The list can name only one, but a game may have several who were named. */
function winners() {
  if (!winnerList.value) return [];
  const isAsItWas = old && winnerList.value === winnerAtFirst && same(table(), tableAtFirst);
  return isAsItWas ? old.winners : [Number(winnerList.value)];
}

const table = () => [kindList, seatList, wayList].map((list) => list.value);

if (old) fillIn(old);
else layOut(lastPlayers.length);
const [tableAtFirst, winnerAtFirst] = [table(), winnerList.value];
// It outlasts a game that takes fewer, so that going back brings everyone back.
let meantCount = old?.setup.players.length;
let shown = owners();
/** What has been typed, by whose it is. @type {Map<string, string>} */
const written = new Map();

/** Each field's name, with whose it is: a total belongs to the seats beside it, not to its line. */
function owners() {
  return [
    ...seats().map((seat) => [`players[${seat}]`, `name ${seat}`]),
    ...sides().map((its, side) => [`totals[${side}]`, `total ${its}`]),
    ["winners", `winner ${JSON.stringify(sides())}`],
  ];
}

function changeTable() {
  const fieldNamed = (/** @type {string} */ name) =>
    name === "winners" ? winnerList : field(name);
  for (const [name, whose] of shown) written.set(whose, fieldNamed(name).value);
  layOut(meantCount ?? kind().usual);
  shown = owners();
  for (const [name, whose] of shown) {
    const blank = name.startsWith("players") ? typed(name) : "";
    fieldNamed(name).value = written.get(whose) ?? blank;
  }
  offerWinners();
}

seatList.addEventListener("change", () => (meantCount = Number(seatList.value)));
for (const part of [wayList, find("#sides")])
  part.addEventListener("input", () => (meantCount ??= Number(seatList.value)));
for (const list of [kindList, seatList, wayList]) list.addEventListener("change", changeTable);
find("#sides").addEventListener("input", offerWinners);
onSubmit(form, async () => {
  const players = seats().map((seat) => typed(`players[${seat}]`).trim());
  if (!(await acceptNames(players))) return;
  const result = {
    kind: kind().kind,
    players,
    ...(old && same(table(), tableAtFirst)
      ? { preset: old.setup.preset, rules: old.setup.rules }
      : { rules: way().rules }),
    replaces: old?.id,
    totals: upTo(way().sides).map((side) => Number(typed(`totals[${side}]`))),
    waited: waited(),
    winners: winners(),
  };
  const game = await persist(() => once("POST", "/games/finished", result));
  if (old) store(`card:${old.id}`, null);
  await leave({ to: `/games/${game.id}`, replace: Boolean(old) });
});

const dayOf = (/** @type {number} */ moment) => new Date(moment).toISOString().slice(0, 10);
Object.assign(date, { value: dayOf(midnightOf(playedAt)), max: dayOf(today) });
// The server dates a game back by a year at most, though an older one can keep its date.
function limitDate() {
  const isKept = date.valueAsNumber === midnightOf(playedAt);
  date.min = isKept ? "" : dayOf(today - 365 * DAY_MS);
}
date.addEventListener("input", limitDate);
find("#save").removeAttribute("disabled");
