// Draws why a sheet cannot be read and what is doubtful in it, each with a way to put it right.

import { h, pageData } from "../web/js/dom.js";
import { gettext } from "../web/js/words.js";
import { ignoreRow } from "./cells.js";

/** @import {Problem} from "../web/js/api.js" */
/** @import {Child} from "../web/js/dom.js" */
/** @import {Choices, View, Warning} from "./preview.js" */

const WARNINGS_OF_A_KIND = 3;
/** @type {{id: string, name: string}[]} */
export const members = pageData("members");

/** @type {(event: Event) => HTMLInputElement} */
export const fieldOf = ({ target }) => /** @type {HTMLInputElement} */ (target);

/**
 * @param {string} name
 * @param {string} label
 * @param {[value: string, label: string][]} options
 * @param {unknown} chosen
 * @param {(value: string) => unknown} onPick
 */
export const select = (name, label, options, chosen, onPick) =>
  h(
    "label",
    {},
    h("span", { class: "name" }, label),
    h(
      "select",
      { name, onchange: (event) => onPick(fieldOf(event).value) },
      options.map(([value, text]) => h("option", { value, selected: value === chosen }, text)),
    ),
  );

/** @type {(view: View, label: string, change: (choices: Choices) => unknown) => HTMLElement} */
export const remedy = ({ choose }, label, change) =>
  h("button", { onclick: () => choose(change) }, label);

/** @type {(view: View, label: string, column: number, role: string) => HTMLElement} */
const asRole = (view, label, column, role) =>
  remedy(view, label, (now) => (now.columns[column] = role));

/** @type {(view: View, row: number) => HTMLElement} */
const withoutRow = (view, row) =>
  remedy(view, gettext("Leave row {row} out", { row }), (now) => ignoreRow(now, row));

/** @type {(view: View, name: string | null, column: number) => HTMLElement} */
const withoutColumn = (view, name, column) =>
  asRole(view, gettext("Ignore the column “{column}”", { column: name ?? "" }), column, "ignore");

/** @type {(problem: Problem, view: View) => HTMLElement} */
export function refusal(problem, view) {
  const { rule, row, column, column_number, value } = /** @type {Warning & {value: string}} */ (
    /** @type {unknown} */ (problem.body)
  );
  const notice = (/** @type {string} */ words, /** @type {Child[]} */ ...remedies) =>
    h(
      "div",
      { class: "notice error" },
      h("p", { role: "alert" }, words),
      h("div", { class: "row fill" }, ...remedies),
    );
  if (rule === "ambiguous_date")
    return notice(
      gettext("The date “{value}” can be read in two ways. Which comes first?", { value }),
      dateOrders().map(([order, label]) => remedy(view, label, (now) => (now.date_order = order))),
    );
  if (rule === "ambiguous_name") return notice(problem.message, nameMatch(value, "—", view));
  if (rule === "nothing_to_replace")
    return notice(
      problem.message,
      remedy(view, gettext("Replace nothing"), (now) => (now.replace_rows = [])),
    );
  const inBody = view.report.lines.some((line) => line.row === row && line.use === "body");
  const role = view.report.columns.find((each) => each.number === column_number)?.role;
  const isNeeded = inBody && ["date", "player", "total"].includes(role ?? "");
  return notice(
    problem.message,
    row && inBody && rule !== "no_year" ? withoutRow(view, row) : null,
    column_number && !isNeeded ? withoutColumn(view, column, column_number) : null,
    (problem.passing || problem.code === "conflict") &&
      remedy(view, gettext("Try again"), () => {}),
  );
}

/** @returns {[string, string][]} */
export const dateOrders = () => [
  ["dmy", gettext("Day first")],
  ["mdy", gettext("Month first")],
];

/**
 * The first few of each kind. The sheet marks the rest.
 * @param {View} view
 */
export function warnings(view) {
  const all = view.report.warnings;
  return all.flatMap((warning) => {
    const kind = all.filter((each) => each.rule === warning.rule);
    const place = kind.indexOf(warning) + 1;
    if (warning.row && place > WARNINGS_OF_A_KIND) return [];
    const more = warning.row && place === WARNINGS_OF_A_KIND ? kind.slice(place) : [];
    const rows = [...new Set(more.map((each) => each.row))].join(", ");
    return h(
      "div",
      { class: "notice warning" },
      h("p", {}, warning.text),
      h("div", { class: "row fill" }, answersTo(warning, view)),
      rows && h("p", { class: "small" }, gettext("Likewise in rows {rows}.", { rows })),
    );
  });
}

/** @type {(warning: Warning, view: View) => HTMLElement[]} */
function answersTo({ rule, row, column, column_number }, view) {
  const [at, number] = [row ?? 0, column_number ?? 0];
  const role = view.report.columns.find((each) => each.number === number)?.role ?? "ignore";
  // A role that was chosen is remembered, and not doubted again.
  const right = asRole(view, gettext("That is right"), number, role);
  switch (rule) {
    case "column_dropped":
      return [asRole(view, gettext("It is a player"), number, "scores"), right];
    case "looks_like_counter":
      return [
        withoutColumn(view, column, number),
        asRole(view, gettext("It is a player"), number, role),
      ];
    case "column_splits_games":
    case "column_of_text":
    case "role_guessed":
      return [right];
    case "place_decides":
      return [withoutColumn(view, column, number)];
    case "looks_like_places":
      return [
        remedy(view, gettext("They are places"), (now) => {
          for (const each of view.report.columns)
            if (each.role === "scores") now.columns[each.number] = "place";
        }),
      ];
    case "hidden_zero":
      return [remedy(view, gettext("Count hidden zeros"), (now) => (now.hidden_zeros = true))];
    case "resembles_imported":
      return [remedy(view, gettext("Replace it"), (now) => replaceRow(now, at, true))];
    case "date_assumed":
    case "looks_like_sum":
    case "resembles_live":
      return [withoutRow(view, at)];
    case "outside_season":
      // In another tab, so that this one keeps the file and the choices.
      return [
        h(
          "a",
          { class: "button", href: view.dates, target: "_blank" },
          gettext("Change the season’s dates"),
        ),
      ];
    default:
      return [];
  }
}

/** @type {(choices: Choices, row: number, replaces: boolean) => void} */
export function replaceRow(choices, row, replaces) {
  choices.replace_rows = choices.replace_rows.filter((each) => each !== row);
  if (replaces) choices.replace_rows.push(row);
}

/** @type {(name: string, nobody: string, view: View) => HTMLElement} */
export const nameMatch = (name, nobody, { choices, choose }) =>
  select(
    `match-${name}`,
    name,
    [
      ["", nobody],
      ...members.map(({ id, name: own }) => /** @type {[string, string]} */ ([id, own])),
    ],
    choices.matches[name],
    (member) =>
      choose((now) => {
        const matches = Object.entries({ ...now.matches, [name]: member });
        now.matches = Object.fromEntries(matches.filter(([, id]) => id));
      }),
  );
