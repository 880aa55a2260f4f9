// Draws a sheet and what it would add, or why it cannot be read, with the choices that change it.

import { choices as buttons } from "../web/js/controls.js";
import { h, pageData } from "../web/js/dom.js";
import { gettext, localTime, points } from "../web/js/words.js";
import { cells } from "./cells.js";
import {
  dateOrders,
  fieldOf,
  members,
  nameMatch,
  refusal,
  remedy,
  replaceRow,
  select,
  warnings,
} from "./remedies.js";

/** @import {Problem} from "../web/js/api.js" */
/**
 * @typedef {{columns: Record<string, string>, ignore_rows: number[], replace_rows: number[],
 *   matches: Record<string, string>, sheet?: string, date_order?: string, date?: string,
 *   year?: number, header_row?: number, encoding?: string, title?: string,
 *   hidden_zeros?: boolean, transposed?: boolean}} Choices
 * @typedef {(change: (choices: Choices) => unknown) => unknown} Choose
 * @typedef {{row: number | null, column_number: number | null}} Place
 * @typedef {Place & {rule: string, text: string, column: string | null}} Warning
 * @typedef {{number: number, header: string, role: string | null, source: string}} Column
 * @typedef {{row: number, use: string, cells: string[]}} Line
 * @typedef {{row: number, date: string, sides: {names: string[], total: number}[],
 *   winners: number[], resembles: string | null, replaces: boolean}} Game
 * @typedef {{columns: Column[], lines: Line[], warnings: Warning[], last_row: number,
 *   encoding: string | null, titles: string[], sheet: string | null, sheets: string[]}} Report
 *   What a refusal has too.
 * @typedef {Report & {added: number, replaced: number, stored: number, total: number,
 *   new_members: string[], already_imported: number[], games: Game[], stalled: boolean}} Job
 * @typedef {{report: Report, job?: Job, problem?: Problem, choices: Choices, choose: Choose,
 *   store: (event: Event) => unknown, dates: string}} View
 *   It has a `job` or a `problem`. `dates` is the address of the season's dates.
 */

/** @type {(label: string, on: boolean, onChange: (on: boolean) => unknown) => HTMLElement} */
const toggle = (label, on, onChange) =>
  h("button", { "aria-pressed": on, onclick: () => onChange(!on) }, label);

/** @type {string[]} */
const encodings = pageData("encodings");

/** @type {(values: string[]) => [string, string][]} */
const asOptions = (values) => values.map((value) => [value, value]);

/** @param {View} view */
export const draft = (view) => [sheet(view), verdict(view)];

/** @param {View} view */
function sheet({ report, problem, choices, choose }) {
  const fault = /** @type {Place | undefined} */ (problem?.body);
  const open = (/** @type {string} */ name) => choose((now) => startOver(now, { sheet: name }));
  return h(
    "section",
    { class: "stack your-sheet" },
    report.sheets.length > Number(report.sheet !== null) &&
      buttons({
        label: gettext("Worksheet"),
        options: report.sheets.map((value) => ({ value, label: value })),
        value: report.sheet,
        onPick: open,
      }),
    report.lines.length > 0 && [
      h(
        "p",
        { class: "muted small" },
        gettext(
          "Check what each column is. “Name, totals” is a column headed by a player’s name. Tap a row’s number to leave its game out.",
        ),
      ),
      ...cells(report, fault, choices, choose),
    ],
  );
}

/** @returns {Choices} */
export const noChoices = () => ({ columns: {}, ignore_rows: [], replace_rows: [], matches: {} });

/**
 * What was said of rows and columns does not hold for another sheet, or for this one transposed.
 * @param {Choices} choices
 * @param {Partial<Choices>} kept
 */
function startOver(choices, kept) {
  const { matches, encoding } = choices;
  for (const key of Object.keys(choices)) Reflect.deleteProperty(choices, key);
  Object.assign(choices, noChoices(), { matches, encoding }, kept);
}

/** @param {View} view */
function verdict(view) {
  const { job, problem, report } = view;
  const remembered = report.columns.filter((each) => each.source === "memory");
  return h(
    "section",
    { class: "stack sheet-outcome" },
    h(
      "div",
      { class: "stack", "aria-live": "polite" },
      problem && refusal(problem, view),
      job && figures(job),
    ),
    h("div", { class: "stack" }, job && warnings(view)),
    h("div", { class: "stack" }, transposing(view)),
    h("div", { class: "fields" }, settings(view)),
    h(
      "div",
      { class: "stack" },
      remembered.length > 0 &&
        h(
          "p",
          { class: "muted small" },
          gettext("As in your last import: {columns}.", {
            columns: remembered.map((each) => each.header || each.number).join(", "),
          }),
        ),
    ),
    job && [newNames(job, view), games(job, view), foot(job, view)],
  );
}

/** @param {View} view */
function transposing({ report, job, choices, choose }) {
  const isUnclear =
    report.lines.length > 0 && (!job || job.warnings.some((each) => each.rule === "game_by_date"));
  return (
    (isUnclear || choices.transposed) &&
    toggle(
      gettext("My sheet has a row for each player and a column for each game"),
      Boolean(choices.transposed),
      (transposed) =>
        choose((now) => startOver(now, { sheet: now.sheet, date: now.date, transposed })),
    )
  );
}

/**
 * Each is shown once the sheet gives cause for it.
 * @param {View} view
 */
function settings({ report, problem, choices, choose }) {
  const { columns, lines, encoding, titles } = report;
  const rule = String(problem?.body.rule);
  const undated = lines.length > 0 && !columns.some((each) => each.role === "date");
  const header = lines.find((line) => line.use === "header")?.row ?? 0;
  const topRows = lines.slice(0, 50).map((line) => String(line.row));
  /** @type {(label: string, attributes: Record<string, string | number | undefined>, set: (now: Choices, value: string) => unknown) => HTMLElement} */
  const input = (label, attributes, set) =>
    h(
      "label",
      { class: "whole" },
      label,
      h("input", {
        ...attributes,
        // A year that is half typed is not valid.
        onchange: (event) =>
          fieldOf(event).validity.valid && choose((now) => set(now, fieldOf(event).value)),
      }),
    );
  return [
    (undated || choices.date !== undefined) &&
      input(
        gettext("Date of these games"),
        { name: "date", type: "date", min: "1900-01-01", max: "2199-12-31", value: choices.date },
        (now, date) => (now.date = date || undefined),
      ),
    (rule === "no_year" || choices.year !== undefined) &&
      input(
        gettext("Year of dates that have none"),
        { name: "year", type: "number", min: 1900, max: 2199, value: choices.year },
        (now, year) => (now.year = Number(year) || undefined),
      ),
    choices.date_order &&
      select("order", gettext("Order of dates"), dateOrders(), choices.date_order, (order) =>
        choose((now) => (now.date_order = order)),
      ),
    titles.length > 1 &&
      select(
        "title",
        gettext("Game to import"),
        [["?", gettext("This season’s")], ["", gettext("All of them")], ...asOptions(titles)],
        choices.title ?? "?",
        (title) => choose((now) => (now.title = title === "?" ? undefined : title)),
      ),
    lines.length > 0 &&
      select(
        "header",
        gettext("Header row"),
        [["0", gettext("No header")], ...asOptions(topRows)],
        String(choices.header_row ?? header),
        (row) => choose((now) => (now.header_row = Number(row))),
      ),
    (encoding || choices.encoding || ["damaged_file", "not_a_spreadsheet"].includes(rule)) &&
      select(
        "encoding",
        gettext("Encoding"),
        asOptions(encoding ? encodings : ["", ...encodings]),
        choices.encoding ?? encoding,
        (name) => choose((now) => (now.encoding = name || undefined)),
      ),
    choices.hidden_zeros &&
      toggle(gettext("Count hidden zeros"), true, () =>
        choose((now) => (now.hidden_zeros = false)),
      ),
  ];
}

/** @param {Job} job */
function figures(job) {
  /** @type {(word: string, value: number) => HTMLElement} */
  const figure = (word, value) => h("div", {}, h("dt", {}, word), h("dd", {}, value));
  const count = job.already_imported.length;
  return [
    h(
      "dl",
      { class: "tiles" },
      figure(gettext("Games to add"), job.added),
      figure(gettext("To replace"), job.replaced),
      figure(gettext("New members"), job.new_members.length),
    ),
    count > 0 &&
      h(
        "p",
        { class: "muted small" },
        gettext("Already imported, and skipped: {count}.", { count }),
      ),
  ];
}

/** @type {(job: Job, view: View) => HTMLElement} */
function newNames(job, view) {
  const names = [...new Set([...job.new_members, ...Object.keys(view.choices.matches)])].sort();
  return h(
    "div",
    { class: "stack" },
    names.length > 0 && [
      h("h2", {}, gettext("New names")),
      h(
        "p",
        { class: members.length ? "muted small" : null },
        members.length
          ? gettext("If a name is a member spelled another way, choose that member.")
          : names.join(", "),
      ),
      h(
        "div",
        { class: "fields" },
        members.length > 0 && names.map((name) => nameMatch(name, gettext("A new member"), view)),
      ),
    ],
  );
}

/** @type {(game: Game, view: View) => HTMLElement} */
function gameRow({ row, date, sides, winners, resembles, replaces }, { choose }) {
  const day = localTime(date, "date");
  const names = sides.map((side) => side.names.join(" + "));
  return h(
    "li",
    {},
    h(
      "div",
      { class: "stack tight" },
      h("small", {}, `${gettext("Row {row}", { row })} · ${day}`),
      sides.map((side, at) => `${names[at]}\u00a0${points(side.total)}`).join(" · "),
      winners.length > 0 &&
        h("b", {}, gettext("Won by {names}", { names: winners.map((at) => names[at]).join(", ") })),
      resembles &&
        toggle(gettext("Replace the imported game"), replaces, (on) =>
          choose((now) => replaceRow(now, row, on)),
        ),
    ),
  );
}

/** @type {(job: Job, view: View) => HTMLElement | false} */
function games(job, view) {
  const similar = job.games.filter((game) => game.resembles);
  const listed = [...similar, ...job.games.filter((game) => !game.resembles)];
  const replaceAll = (/** @type {Choices} */ now) =>
    similar.forEach((game) => replaceRow(now, game.row, true));
  return (
    listed.length > 0 &&
    h(
      "details",
      { id: "games" },
      h("summary", {}, gettext("The games as they were read")),
      h(
        "div",
        { class: "stack" },
        listed.length < job.added + job.replaced &&
          h(
            "p",
            { class: "muted small" },
            gettext("Only {count} are shown here. All will be imported.", { count: listed.length }),
          ),
        similar.length > 1 &&
          remedy(view, gettext("Replace all that resemble imported games"), replaceAll),
        h(
          "ul",
          { class: "items" },
          listed.map((game) => gameRow(game, view)),
        ),
      ),
    )
  );
}

/**
 * The button floats only when there is no warning that it would let someone miss.
 * @type {(job: Job, view: View) => HTMLElement}
 */
const foot = (job, { store }) =>
  job.added + job.replaced > 0
    ? h(
        "div",
        { class: job.warnings.length ? "stack" : "foot" },
        h("button", { class: "primary large", onclick: store }, gettext("Import these games")),
      )
    : h("p", { class: "notice" }, gettext("There is nothing new to import."));
