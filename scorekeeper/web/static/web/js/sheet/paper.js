// Draws the sheet of any game from its data, which rules/paper.py describes.

import { h, icon } from "../dom.js";
import { gettext } from "../words.js";
import { fittedName } from "./header.js";

/** @import {Child} from "../dom.js" */
/** @import {Band, Cell, Ink, Row, Sheet, Table} from "../types.js" */

// On a phone, more columns than these leave no room beside a figure, and then none for a finger.
const ROOMY_COLUMNS = 4;
const MOST_COLUMNS = 6;

/**
 * @param {Table} game
 * @param {{tappable: boolean}} options Whether each cell is a button that explains its row.
 */
export function paper({ sheet, rows, findings }, { tappable }) {
  const rowsById = new Map(rows.map((row) => [row.id, row]));
  const irregular = new Set(findings.map((finding) => finding.row));
  // Each band then wraps, and its cells name their players.
  const wraps = sheet.columns.length > MOST_COLUMNS;
  const width = wraps ? 1 : sheet.columns.length;

  /** @type {(band: Band, side: number | null, ...content: Child[]) => HTMLElement} */
  const holder = ({ row }, side, ...content) =>
    tappable && row
      ? h("button", { class: "cell", "data-row": row, "data-side": side ?? "" }, ...content)
      : h("span", { class: "cell" }, ...content);

  /** @param {Band} band */
  function cellsOf(band) {
    const cells = band.cells.map((cell, place) => {
      const name = wraps && h("small", { class: "whose" }, fittedName(sheet.columns[place]));
      const isBlank = !(cell.figure || cell.notes || cell.parts);
      return h(
        wraps ? "div" : "td",
        { class: cell.shaded && "shaded", colspan: !wraps && width / band.cells.length },
        !isBlank && holder(band, cell.side, name, written(cell, sheet)),
      );
    });
    return wraps ? h("td", {}, h("div", { class: "wrapped" }, cells)) : cells;
  }

  /** @param {Band} band */
  function lines(band) {
    const row = band.style === "row" ? rowsById.get(band.row ?? "") : undefined;
    const classes = row ? rowClasses(row) : band.style;
    const margin = band.margin.map((each) => ink(each, "span"));
    const head = row
      ? h("th", { scope: "row" }, holder(band, null, margin, flags(row, irregular.has(row.id))))
      : h(margin.length ? "th" : "td", { scope: margin.length > 0 && "row" }, margin);
    /** @type {(content: Child) => HTMLElement} */
    const remark = (content) => h("td", { class: "remark", colspan: width }, content);
    if (!band.cells.length)
      return [h("tr", { class: classes }, head, remark(holder(band, null, band.caption)))];
    return [
      band.caption && h("tr", { class: "caption" }, h("td"), remark(band.caption)),
      h("tr", { class: classes }, head, cellsOf(band)),
    ];
  }

  const crowded = sheet.columns.length > ROOMY_COLUMNS;
  return h(
    "div",
    { class: "paper" },
    h(
      "table",
      { class: `sheet layout-${sheet.layout}${crowded ? " crowded" : ""}` },
      h("caption", { class: "unseen" }, gettext("Score sheet")),
      wraps ? h("colgroup", {}, h("col", { class: "corner" }), h("col")) : names(sheet),
      h("tbody", {}, sheet.layout === "columns" && legend(sheet), sheet.bands.map(lines)),
      sheet.foot && h("tfoot", {}, lines(sheet.foot)),
    ),
    !rows.length &&
      h("p", { class: "blank" }, gettext("A clean sheet. Hands appear here as they are played.")),
  );
}

/** @param {Sheet} sheet */
function names({ columns }) {
  const corner = h("span", { class: "unseen" }, gettext("Row"));
  return h(
    "thead",
    {},
    h(
      "tr",
      {},
      h("th", { scope: "col", class: "corner" }, corner),
      columns.map((each) =>
        h("th", { scope: "col", class: `side-${each.side}` }, fittedName(each)),
      ),
    ),
  );
}

/** @param {Sheet} sheet */
function legend({ columns, legend: labels }) {
  const named = () => labels.map((label) => h("small", {}, label));
  return h(
    "tr",
    { class: "legend", "aria-hidden": true },
    h("th"),
    columns.map(() => h("td", {}, h("span", { class: "parted" }, named()))),
  );
}

/**
 * The spaces are for screen readers, which would otherwise run the figures together.
 * @param {Cell} cell
 * @param {Sheet} sheet
 */
function written({ figure, notes, parts }, { layout, legend: labels }) {
  const large = figure && ink(figure, figure.pen === "erased" ? "del" : "b", "total");
  const small =
    notes &&
    h(
      "small",
      { class: "notes" },
      notes.map((note) => ink(note, "span")),
    );
  if (!parts) return [large, small];
  /** @type {(place: number) => HTMLElement} */
  const label = (place) =>
    h("small", { class: layout === "sum" ? "label" : "unseen" }, `${labels[place]} `);
  const named = parts.flatMap((part, at) => [label(at), h("span", { class: "part" }, `${part} `)]);
  if (layout === "beside")
    return h("span", { class: "parted" }, named, h("span", { class: "score" }, large, " ", small));
  const total = layout === "columns" && label(parts.length);
  return [h("span", { class: "parted" }, named, total, large), small];
}

/**
 * @param {Ink} ink
 * @param {"span" | "b" | "del"} tag
 * @param {string} [size]
 */
function ink({ text, pen = "plain", icon: symbol, label }, tag, size = "") {
  const meaning = label ? { role: "img", "aria-label": label, title: label } : {};
  return h(tag, { class: `${size} pen-${pen}`.trim(), ...meaning }, symbol && icon(symbol), text);
}

/** @param {Row} row */
function rowClasses({ state, counted, corrected, contested }) {
  const states = [
    state,
    !counted && "uncounted",
    corrected && "corrected",
    contested && "contested",
  ];
  return states.flatMap((name) => (name ? [`is-${name}`] : [])).join(" ");
}

/**
 * @param {Row} row
 * @param {boolean} irregular
 */
function flags({ contested, corrected }, irregular) {
  /** @type {(name: string, label: string, sign: string) => HTMLElement} */
  const flag = (name, label, sign) =>
    h("span", { class: `flag ${name}`, role: "img", "aria-label": label }, sign);
  return h(
    "span",
    { class: "flags" },
    contested && flag("contested", gettext("Contested"), "?"),
    irregular && flag("irregular", gettext("Irregular"), "!"),
    corrected && flag("corrected", gettext("Corrected"), "✎"),
  );
}
