// A new game, which starts from this phone's last players and rules.

import { find, onTap, pageData } from "../dom.js";
import { onSubmit } from "../forms.js";
import { departures, presetRules, readOptions, writeOptions } from "../options.js";
import { startGame } from "../starting.js";
import { load } from "../storage.js";

/** @type {import("../types.js").Kind} */
const kind = pageData("kind");
const form = find("#setup", HTMLFormElement);
const names = [...form.querySelectorAll("input")].filter((input) => input.name === "players[]");
const last = load(
  `last-setup:${kind.kind}`,
  /** @type {import("../starting.js").Setup | null} */ (null),
);
const lastPlayers = load("last-players", /** @type {string[]} */ ([]));

const usualPreset = () =>
  (kind.presets.find((each) => each.default_for.includes(count)) ?? kind.presets[0]).name;
const usualCount = kind.players[Math.floor(kind.players.length / 2)];

let count =
  [lastPlayers.length, last?.players.length, usualCount].find((each) =>
    kind.players.includes(each ?? 0),
  ) ?? kind.players[0];
let preset = usualPreset();

function show() {
  for (const [name, value] of Object.entries({ count, preset })) {
    for (const button of form.querySelectorAll(`[data-${name}]`)) {
      button.setAttribute(
        "aria-pressed",
        String(button.getAttribute(`data-${name}`) === String(value)),
      );
    }
  }
  names.forEach((input, seat) => input.toggleAttribute("hidden", seat >= count));
  const changed = Object.keys(
    departures(readOptions(form, kind), presetRules(kind, preset)),
  ).length;
  Object.assign(find("#changed"), { hidden: !changed, textContent: changed });
}

/** @param {string} name */
function choosePreset(name) {
  preset = name;
  writeOptions(form, presetRules(kind, preset));
  show();
}

onTap("[data-preset]", ({ dataset }) => choosePreset(dataset.preset ?? preset));
onTap("[data-count]", ({ dataset }) => {
  const wasUsual = preset === usualPreset();
  count = Number(dataset.count);
  if (wasUsual && preset !== usualPreset()) choosePreset(usualPreset());
  show();
});
form.addEventListener("change", show);
onSubmit(form, () => {
  const players = names.slice(0, count).map((input) => input.value.trim() || input.placeholder);
  return startGame({ kind: kind.kind, players, preset, rules: readOptions(form, kind) });
});

const known = lastPlayers.length === count || !last ? lastPlayers : last.players;
names.forEach((input, seat) => (input.value ||= known[seat] ?? ""));
choosePreset(preset);
if (last && kind.presets.some((each) => each.name === last.preset)) {
  preset = last.preset;
  writeOptions(form, last.rules);
  show();
}
find("#start").removeAttribute("disabled");
