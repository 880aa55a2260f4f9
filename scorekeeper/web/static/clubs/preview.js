// Draws what a spreadsheet would add, or why it cannot be read, with the choices that change it.

import { choices as buttons, toggle } from "../web/js/controls.js";
import { h, icon, pageData } from "../web/js/dom.js";
import { gettext, points } from "../web/js/words.js";

/** @import {Problem} from "../web/js/api.js" */
/** @import {Child} from "../web/js/dom.js" */
/**
 * @typedef {{date_order?: string, sheet?: string, ignore_columns: string[], ignore_rows: number[],
 *   matches: Record<string, string>, replace_rows: number[]}} Choices
 * @typedef {(change: Partial<Choices>) => unknown} Choose
 * @typedef {{row: number, date: string, sides: {names: string[], total: number}[], resembles: string | null,
 *   replaces: boolean}} Row
 * @typedef {{added: number, replaced: number, stored: number, total: number, new_members: string[],
 *   already_imported: number[], outside_season: number[], skipped_rows: number[], games: Row[],
 *   columns: {header: string, used: boolean}[], sheet: string | null, sheets: string[]}} Job
 */

const ROWS_NAMED = 12;
/** @type {{id: string, name: string}[]} */
const members = pageData("members");

/** @type {<T>(list: T[], item: T) => T[]} */
const toggled = (list, item) =>
  list.includes(item) ? list.filter((each) => each !== item) : [...list, item];

/** @type {(title: string, help: string | false, ...children: Child[]) => HTMLElement} */
const section = (title, help, ...children) =>
  h(
    "section",
    { class: "stack" },
    h("h3", {}, title),
    help && h("p", { class: "muted small" }, help),
    ...children,
  );

/** @type {(row: number, choices: Choices) => Partial<Choices>} */
const ignoring = (row, choices) => ({
  ignore_rows: toggled(choices.ignore_rows, row),
  replace_rows: choices.replace_rows.filter((each) => each !== row),
});

/** @type {(choices: Choices, choose: Choose) => HTMLElement} */
const dateOrder = (choices, choose) =>
  buttons({
    label: gettext("Order of dates"),
    options: [
      { value: "dmy", label: gettext("Day first") },
      { value: "mdy", label: gettext("Month first") },
    ],
    value: choices.date_order,
    onPick: (order) => choose({ date_order: order }),
  });

/** @type {(name: string, nobody: string, choices: Choices, choose: Choose) => HTMLElement} */
function nameMatch(name, nobody, choices, choose) {
  const onchange = (/** @type {Event} */ { target }) => {
    const matches = Object.entries({
      ...choices.matches,
      [name]: /** @type {HTMLSelectElement} */ (target).value,
    });
    choose({ matches: Object.fromEntries(matches.filter(([, member]) => member)) });
  };
  const options = members.map((each) =>
    h("option", { value: each.id, selected: choices.matches[name] === each.id }, each.name),
  );
  return h(
    "label",
    {},
    h("span", { class: "name" }, name),
    h("select", { onchange }, h("option", { value: "" }, nobody), options),
  );
}

/** @type {(sheets: string[], shown: string | null | undefined, choose: Choose) => HTMLElement | false} */
export const worksheets = (sheets, shown, choose) =>
  sheets.length > 1 &&
  section(
    gettext("Worksheet"),
    false,
    buttons({
      label: gettext("Worksheet"),
      options: sheets.map((value) => ({ value, label: value })),
      value: shown,
      onPick: (sheet) => choose({ sheet, ignore_columns: [], ignore_rows: [], replace_rows: [] }),
    }),
  );

/**
 * What has been left out so far, each with a way to bring it back.
 * @param {Choices} choices
 * @param {Choose} choose
 */
export function choicesMade(choices, choose) {
  /** @type {(label: string, change: Partial<Choices>) => HTMLElement} */
  const undo = (label, change) =>
    h("button", { onclick: () => choose(change) }, icon("undo"), label);
  const left = [
    ...choices.ignore_columns.map((column) =>
      undo(gettext("Column “{column}”", { column }), {
        ignore_columns: toggled(choices.ignore_columns, column),
      }),
    ),
    ...choices.ignore_rows.map((row) =>
      undo(gettext("Row {row}", { row }), ignoring(row, choices)),
    ),
  ];
  return [
    left.length > 0 &&
      section(
        gettext("Ignored"),
        gettext("Tap one to bring it back."),
        h("div", { class: "row" }, left),
      ),
    choices.date_order && section(gettext("Order of dates"), false, dateOrder(choices, choose)),
  ];
}

/**
 * @param {Problem} problem
 * @param {Choices} choices
 * @param {Choose} choose
 */
export function refusal(problem, choices, choose) {
  const { rule, row, column, value } = problem.body;
  /** @type {(words: string, ...remedies: Child[]) => HTMLElement} */
  const notice = (words, ...remedies) =>
    h(
      "div",
      { class: "stack" },
      h("p", { class: "notice error", role: "alert" }, words),
      ...remedies,
    );
  /** @type {(label: string, change: Partial<Choices>) => HTMLElement} */
  const remedy = (label, change) => h("button", { onclick: () => choose(change) }, label);

  if (rule === "ambiguous_date")
    return notice(
      gettext("The date “{value}” can be read in two ways. Which comes first?", {
        value: String(value),
      }),
      dateOrder(choices, choose),
    );
  if (rule === "ambiguous_name")
    return notice(problem.message, nameMatch(String(value), "—", choices, choose));
  return notice(
    problem.message,
    typeof row === "number" && remedy(gettext("Ignore row {row}", { row }), ignoring(row, choices)),
    typeof column === "string" &&
      remedy(gettext("Ignore the column “{column}”", { column }), {
        ignore_columns: toggled(choices.ignore_columns, column),
      }),
    problem.passing && remedy(gettext("Try again"), {}),
  );
}

/** @type {(game: Row, choices: Choices, choose: Choose) => HTMLElement} */
function gameRow({ row, date, sides, resembles, replaces }, choices, choose) {
  const day = new Date(date).toLocaleDateString(document.documentElement.lang, {
    dateStyle: "medium",
    timeZone: "UTC",
  });
  const result = sides
    .map((side) => `${side.names.join(" + ")}\u00a0${points(side.total)}`)
    .join(" · ");
  const ignore = { class: "quiet square", "aria-label": gettext("Ignore row {row}", { row }) };
  return h(
    "li",
    {},
    h(
      "div",
      { class: "stack tight" },
      h("small", { class: "muted" }, `${gettext("Row {row}", { row })} · ${day}`),
      result,
      resembles &&
        h(
          "small",
          { class: "notice warning" },
          gettext(
            "An imported game has this date and these players, but other totals. Both will count, unless you replace it.",
          ),
        ),
      resembles &&
        toggle(gettext("Replace the imported game"), replaces, () =>
          choose({ replace_rows: toggled(choices.replace_rows, row) }),
        ),
    ),
    h("button", { ...ignore, onclick: () => choose(ignoring(row, choices)) }, icon("close")),
  );
}

/** @param {Job} job */
function skipped(job) {
  return /** @type {const} */ (["already_imported", "outside_season", "skipped_rows"])
    .filter((reason) => job[reason].length)
    .map((reason) => {
      const rows =
        job[reason].slice(0, ROWS_NAMED).join(", ") + (job[reason].length > ROWS_NAMED ? "…" : "");
      const look = reason === "outside_season" ? "notice warning" : "muted small";
      return h(
        "p",
        { class: look },
        {
          already_imported: gettext("Already imported: {count} (rows {rows}).", {
            count: job[reason].length,
            rows,
          }),
          outside_season: gettext(
            "Outside the season’s dates, and skipped: {count} (rows {rows}).",
            { count: job[reason].length, rows },
          ),
          skipped_rows: gettext("Rows that hold no game: {rows}.", {
            count: job[reason].length,
            rows,
          }),
        }[reason],
      );
    });
}

/**
 * @param {Job} job
 * @param {Choices} choices
 * @param {Choose} choose
 * @param {() => unknown} store
 */
export function report(job, choices, choose, store) {
  const names = [...new Set([...job.new_members, ...Object.keys(choices.matches)])].sort();
  const games = job.games.toSorted(
    (one, other) => Number(!one.resembles) - Number(!other.resembles),
  );
  const count = job.added + job.replaced;
  /** @type {(word: string, value: number) => HTMLElement} */
  const figure = (word, value) => h("div", {}, h("dt", {}, word), h("dd", {}, value));
  const columns = job.columns
    .filter((each) => each.used)
    .map(({ header }) => ({ value: header, label: header }));
  return [
    worksheets(job.sheets, job.sheet, choose),
    h(
      "dl",
      { class: "tiles" },
      figure(gettext("Games to add"), job.added),
      figure(gettext("To replace"), job.replaced),
      figure(gettext("New members"), job.new_members.length),
    ),
    h("div", { class: "stack" }, skipped(job)),
    h(
      "details",
      { id: "columns", class: "card" },
      h("summary", {}, gettext("Columns in use")),
      h(
        "div",
        { class: "stack" },
        h("p", { class: "muted small" }, gettext("Tap a column to ignore it.")),
        buttons({
          label: gettext("Columns in use"),
          options: columns,
          onPick: (column) => choose({ ignore_columns: toggled(choices.ignore_columns, column) }),
        }),
      ),
    ),
    members.length > 0 &&
      names.length > 0 &&
      section(
        gettext("New names"),
        gettext("If a name is a member spelled another way, choose that member."),
        h(
          "div",
          { class: "fields" },
          names.map((name) => nameMatch(name, gettext("A new member"), choices, choose)),
        ),
      ),
    h("div", { class: "stack" }, choicesMade(choices, choose)),
    count > 0 &&
      section(
        gettext("Games"),
        games.length < count &&
          gettext("Only {count} are shown here. All will be imported.", { count: games.length }),
        h(
          "ul",
          { class: "items" },
          games.map((game) => gameRow(game, choices, choose)),
        ),
      ),
    count > 0
      ? h(
          "div",
          { class: "foot" },
          h("button", { class: "primary large", onclick: store }, gettext("Import these games")),
        )
      : h("p", { class: "notice" }, gettext("There is nothing new to import.")),
  ];
}
