// Draws the organiser's own sheet, with a role to choose above each column.

import { h, icon } from "../web/js/dom.js";
import { gettext, pgettext } from "../web/js/words.js";

/** @import {Choices, Choose, Column, Line, Place, Report} from "./preview.js" */

/** @type {Record<string, string>} */
const ROLES = {
  date: pgettext("column", "Date"),
  scores: pgettext("column", "Name, totals"),
  game: pgettext("column", "Game"),
  player: pgettext("column", "Player"),
  total: pgettext("column", "Total"),
  side: pgettext("column", "Side"),
  place: pgettext("column", "Place"),
  winner: pgettext("column", "Winner"),
  ignore: pgettext("column", "Ignore"),
};

/** @type {(number: number) => string} */
const letter = (number) =>
  number
    ? letter(Math.floor((number - 1) / 26)) + String.fromCharCode(65 + ((number - 1) % 26))
    : "";

/**
 * @param {Choices} choices
 * @param {number} row
 * @param {boolean} ignored
 */
export function ignoreRow(choices, row, ignored = true) {
  const others = (/** @type {number[]} */ rows) => rows.filter((each) => each !== row);
  choices.ignore_rows = [...others(choices.ignore_rows), ...(ignored ? [row] : [])];
  choices.replace_rows = others(choices.replace_rows);
}

/**
 * @param {Report} report
 * @param {Place | undefined} fault
 * @param {Choices} choices
 * @param {Choose} choose
 */
export function cells({ columns, lines, warnings, last_row }, fault, choices, choose) {
  /** @type {(row: number | null, column: number | null) => string} */
  function flag(row, column) {
    const isHere = (/** @type {Place} */ place) =>
      place.row === row && place.column_number === column;
    if (fault && isHere(fault)) return "faulty";
    return warnings.some(isHere) ? "doubted" : "";
  }

  const roleOf = (/** @type {Column} */ column) => choices.columns[column.number] ?? column.role;
  /** @type {(row: number | null, column: Column) => string} */
  const look = (row, column) =>
    `${roleOf(column) === "ignore" ? "unused" : ""} ${flag(row, column.number)}`;

  /** @param {Column} column */
  function picker(column) {
    const select = h(
      "select",
      {
        name: `role-${column.number}`,
        "aria-label": gettext("Column “{column}”", {
          column: column.header || letter(column.number),
        }),
        onchange: ({ target }) =>
          choose((now) => {
            now.columns[column.number] = /** @type {HTMLSelectElement} */ (target).value;
          }),
      },
      !roleOf(column) && h("option", { value: "", selected: true, disabled: true }, "?"),
      Object.entries(ROLES).map(([value, name]) =>
        h("option", { value, selected: value === roleOf(column) }, name),
      ),
    );
    // A select is as wide as its longest option, and a phone would show only two columns.
    const face = h("span", { "aria-hidden": true }, ROLES[roleOf(column)] ?? "?", icon("down"));
    return h("th", { scope: "col", class: look(null, column) }, h("label", {}, face, select));
  }

  /** @param {Line} line */
  function number({ row, use }) {
    const ignored = choices.ignore_rows.includes(row);
    if (!ignored && use !== "body") return row;
    const attributes = {
      class: "quiet",
      "aria-label": gettext("Ignore row {row}", { row }),
      "aria-pressed": ignored,
      onclick: () => choose((now) => ignoreRow(now, row, !ignored)),
    };
    return h("button", attributes, row);
  }

  /** @param {Line} line */
  const tableRow = (line) =>
    h(
      "tr",
      { class: line.use },
      h("th", { scope: "row", class: flag(line.row, null) }, number(line)),
      columns.map((column, at) =>
        h("td", { class: look(line.row, column) }, h("span", {}, line.cells[at])),
      ),
    );

  return [
    h(
      "div",
      { class: "cells", role: "region", tabindex: 0, "aria-label": gettext("Your sheet") },
      h(
        "table",
        {},
        h("thead", {}, h("tr", {}, h("td"), columns.map(picker))),
        h("tbody", {}, lines.map(tableRow)),
      ),
    ),
    (lines.at(-1)?.row ?? 0) < last_row &&
      h(
        "p",
        { class: "muted small" },
        gettext("The sheet goes on to row {row}. All of it is read.", { row: last_row }),
      ),
  ];
}

/** Scrolls the sheet, and not the page, to the cell at fault. */
export function revealFault() {
  const [frame, cell] = [".cells", ".cells .faulty"].map((each) => document.querySelector(each));
  if (!frame || !cell) return;
  const [outer, inner] = [frame, cell].map((each) => each.getBoundingClientRect());
  frame.scrollBy(
    cell.matches("td") ? inner.x - outer.x - (outer.width - inner.width) / 2 : 0,
    inner.y - outer.y - outer.height / 2,
  );
}
