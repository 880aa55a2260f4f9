// The grid into which a round's paper slips are typed: a key for each digit, and one for each box.

import { api } from "../web/js/api.js";
import { find } from "../web/js/dom.js";
import { leave, onSubmit, refusal, tell } from "../web/js/forms.js";
import { gettext } from "../web/js/words.js";

/**
 * @param {ParentNode} within
 * @param {"number" | "checkbox"} type
 */
const inputs = (within, type) =>
  [...within.querySelectorAll("input")].filter((input) => input.type === type);

/** @param {Element} slip */
const isChanged = (slip) =>
  inputs(slip, "number").some((box) => box.value !== box.defaultValue) ||
  inputs(slip, "checkbox").some((cup) => cup.checked !== cup.defaultChecked);

/** @param {HTMLFieldSetElement} slip */
function resultOf(slip) {
  const boxes = inputs(slip, "number");
  return {
    table: Number(slip.dataset.table),
    members: slip.dataset.members?.split(" "),
    totals: boxes.map((box) => box.valueAsNumber),
    winners: inputs(slip, "checkbox").flatMap((cup, side) => (cup.checked ? [side] : [])),
    replaces: boxes[0].defaultValue ? boxes.map((box) => Number(box.defaultValue)) : null,
  };
}

/** @param {HTMLFormElement} form */
function setUp(form) {
  const { night, round } = form.dataset;
  const boxes = inputs(form, "number");
  const changed = () => [...form.querySelectorAll("fieldset")].filter(isChanged);
  let saved = false;

  onSubmit(form, async () => {
    const slips = changed();
    if (!slips.length) throw refusal(gettext("Type a table’s totals first."));
    // A refusal is shown by the field that it names.
    for (const box of boxes) box.name = "";
    slips.forEach((slip, place) => (inputs(slip, "number")[0].name = `tables[${place}].totals`));
    const path = `/nights/${night}/rounds/${round}/results`;
    const { notices } = await api("POST", path, { tables: slips.map(resultOf) });
    saved = true;
    if (notices?.length) await tell(notices);
    await leave({
      to: location.pathname,
      replace: true,
      message: gettext("The results are saved"),
    });
  });

  // A table is entered whole or not at all.
  form.addEventListener("input", ({ target }) => {
    const slip = target instanceof Element && target.closest("fieldset");
    if (slip) for (const box of inputs(slip, "number")) box.required = isChanged(slip);
  });

  boxes.forEach((box, place) =>
    box.addEventListener("keydown", (event) => {
      const next = boxes[place + 1];
      if (event.key === "*") find(".cup input", HTMLElement, box.closest("div") ?? form).click();
      else if (event.key === "Enter" && next) next.focus();
      // An arrow key would change the total unnoticed.
      else if (!["ArrowUp", "ArrowDown"].includes(event.key)) return;
      event.preventDefault();
    }),
  );
  form.addEventListener(
    "focusin",
    ({ target }) => target instanceof HTMLInputElement && target.select(),
  );
  addEventListener("beforeunload", (event) => saved || !changed().length || event.preventDefault());
  boxes.find((box) => !box.value)?.focus();
}

const grid = document.querySelector("#slips");
if (grid instanceof HTMLFormElement) setUp(grid);
