// Asks for the rows that are not hands: fines, rulings and totals from paper.

import { choices, labelled, numberField } from "../controls.js";
import { ask } from "../dialogs.js";
import { h, pageData } from "../dom.js";
import { keypad, numberIn } from "../keypad.js";
import { gettext, sideNames } from "../words.js";
import { loadForm } from "./form.js";

/** @import {Entry, Game, Kind} from "../types.js" */
/** @typedef {{name: string, label: string, per: "seat" | "side" | "game"}} Numbers */

/**
 * @param {Game} game
 * @param {Entry} entry A penalty, ruling, carry_over or final: only its type, or one to change.
 * @param {{note?: boolean}} [options] Whether to ask for a note too.
 * @returns {Promise<Entry | null>}
 */
export async function askRow(game, entry, { note = false } = {}) {
  if (entry.type === "penalty") return askFine(game, entry);
  if (entry.type === "ruling") {
    return askNumbers(
      game,
      entry,
      [
        {
          name: "adjust",
          label: gettext("Points that the table agrees to add or take away."),
          per: "side",
        },
      ],
      note,
    );
  }
  const counters = entry.type === "carry_over" ? (await loadForm(game.kind)).carryOver?.(game) : [];
  return askNumbers(
    game,
    entry,
    [{ name: "totals", label: gettext("Total"), per: "side" }, ...(counters ?? [])],
    note,
  );
}

/**
 * @param {Game} game
 * @param {Entry} entry
 * @returns {Promise<Entry | null>}
 */
function askFine(game, entry) {
  /** @type {Kind} */
  const kind = pageData("kind");
  const fine = { ...entry };
  return ask(gettext("Fine"), (done, redraw) => {
    /** @type {(field: string, word: string, options: {value: unknown, label: string}[]) => HTMLElement} */
    const question = (field, word, options) => {
      const onPick = (/** @type {unknown} */ value) => {
        fine[field] = value;
        redraw();
      };
      return labelled(word, choices({ label: word, options, value: fine[field], onPick }));
    };
    return [
      question(
        "seat",
        gettext("Who?"),
        game.players.map(({ seat, name }) => ({ value: seat, label: name })),
      ),
      question(
        "offence",
        gettext("Why?"),
        kind.fines.map(({ offence, label, points }) => ({
          value: offence,
          label: `${label} (−${Math.abs(points)})`,
        })),
      ),
      h(
        "button",
        {
          class: "primary large",
          disabled: !("seat" in fine && fine.offence),
          onclick: () => done(fine),
        },
        gettext("Save"),
      ),
    ];
  });
}

/**
 * @param {Game} game
 * @param {Entry} entry
 * @param {Numbers[]} groups
 * @param {boolean} withNote
 * @returns {Promise<Entry | null>}
 */
function askNumbers(game, entry, groups, withNote) {
  const holders = { seat: game.players.map((player) => player.name), side: sideNames(game) };
  const labels = groups.map(({ per, label }) => (per === "game" ? [label] : holders[per]));
  const texts = groups.map(({ name }, group) =>
    labels[group].map((_, place) => String([entry[name]].flat()[place] || "")),
  );
  let [group, place, note] = [0, 0, ""];

  function answer() {
    const row = { ...entry, ...(note ? { note } : {}) };
    groups.forEach(({ name, per }, index) => {
      const numbers = texts[index].map((text) => numberIn(text) ?? 0);
      if (index && !texts[index].some(Boolean)) Reflect.deleteProperty(row, name);
      else Reflect.set(row, name, per === "game" ? numbers[0] : numbers);
    });
    return /** @type {Entry} */ (row);
  }

  const title =
    { ruling: gettext("Ruling"), carry_over: gettext("Take over from paper") }[entry.type] ??
    gettext("Final totals");
  return ask(title, (done, redraw) => {
    const fields = (/** @type {number} */ index) =>
      h(
        "div",
        { class: "fields", role: "group", "aria-label": groups[index].label },
        labels[index].map((label, at) =>
          numberField({
            label,
            text: texts[index][at],
            hint: groups[index].per === "game" ? "" : 0,
            active: index === group && at === place,
            onPick() {
              [group, place] = [index, at];
              redraw();
            },
          }),
        ),
      );
    const onType = (/** @type {string} */ text) => {
      texts[group][place] = text;
      redraw();
    };
    const oninput = (/** @type {Event} */ { target }) => {
      if (target instanceof HTMLInputElement) note = target.value;
    };
    const onPick = (/** @type {number} */ index) => {
      [group, place] = [index, 0];
      redraw();
    };
    const options = groups.map(({ label }, value) => ({ value, label }));
    return [
      entry.type !== "final" &&
        h(
          "p",
          { class: "muted" },
          entry.type === "ruling"
            ? gettext("Points that the table agrees to add or take away.")
            : gettext("Copy the last line of the paper sheet."),
        ),
      groups.length > 1 && choices({ label: title, options, value: group, onPick }),
      fields(group),
      keypad({ text: texts[group][place], onType, minus: group === 0 }),
      withNote &&
        h("label", {}, gettext("Note (optional)"), h("input", { maxlength: 2000, oninput })),
      h(
        "button",
        {
          class: "primary large",
          disabled: !texts.flat().some(Boolean),
          onclick: () => done(answer()),
        },
        gettext("Save"),
      ),
    ];
  });
}
