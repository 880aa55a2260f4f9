"""What the form kit promises, for every registered game, on the smallest phone."""

import json

import msgspec
import pytest
from playwright.sync_api import expect

from scorekeeper.rules.registry import KIND_NAMES, kind_named
from tests.fixtures.browser import ON_ITS_SIDE, SHORT_PHONE
from tests.rules.random_play import random_game
from tests.rules.table import NAMES
from tests.web.kinds.scorer import recorded, seed

pytestmark = pytest.mark.parametrize("kind", KIND_NAMES)

# Taps at random, each time twice, and lists what moved, was covered, or took the second tap.
_FUMBLE = """async () => {
  let chance = 7;
  const random = (below) => (chance = (chance * 48271) % 2147483647) % below;
  const all = (selector) => [...document.querySelectorAll(selector)];
  const centre = (key) => {
    const {x, y, width, height} = key.getBoundingClientRect();
    return [Math.round(x + width / 2), Math.round(y + height / 2)];
  };
  const under = (spot) => document.elementFromPoint(...spot)?.closest("button");
  const tap = ([clientX, clientY], gap) => {
    window.tapGap = gap;
    const how = {bubbles: true, cancelable: true, detail: 1, clientX, clientY};
    under([clientX, clientY])?.dispatchEvent(new MouseEvent("click", how));
  };
  const keys = () => all("#hand :is(.keypad button, .adder button, .card-pad button, #save)")
    .filter((key) => key.checkVisibility({visibilityProperty: true}));
  const nameOf = (key) => key.id || key.dataset.key || key.dataset.card || key.dataset.add;
  const places = () => new Map(keys().filter(nameOf).map((key) => [nameOf(key), centre(key)]));
  const screen = () => all("#hand [data-screen]")[0].dataset.screen
    + all("#hand :is(.keypad, .card-pad)").map((pad) => pad.querySelectorAll("button").length);
  const kept = () => JSON.stringify(Object.entries(localStorage).sort());

  const [faults, screens] = [[], new Set()];
  for (let taps = 0; taps < 150; taps += 1) {
    const choices = all("#hand button:enabled:not(.dealer, .menu-choice, .notice)")
      .filter((key) => under(centre(key)) === key);
    const key = choices[random(choices.length)];
    const [spot, before, shown, name] = [centre(key), places(), screen(), key.textContent];
    const [isDigit, counts] = [key.matches(".keypad *"), key.hasAttribute("data-repeats")];
    screens.add(shown);
    tap(spot, 1000);
    const once = kept();
    if (!isDigit) tap(spot, counts ? 80 : 150);
    if (kept() !== once) faults.push(`a bounce on ${name} acted, on ${shown}`);
    if (taps < 40 && all("#save:enabled").length)
      await new Promise((resume) => setTimeout(resume, 200));
    for (const [each, place] of screen() === shown ? places() : [])
      if (String(before.get(each) ?? place) !== String(place))
        faults.push(`${each} moved after ${name}, on ${shown}`);
    for (const each of keys().filter((key) => key.matches(".keypad *, #save")))
      if (under(centre(each)) !== each) faults.push(`${nameOf(each)} is covered, on ${screen()}`);
  }
  return {faults: [...new Set(faults)].slice(0, 8), screens: screens.size};
}"""
# The number keys on which a finger would not land.
_OUT_OF_REACH = """() => [...document.querySelectorAll("#editor .pad button")]
  .filter((key) => key.checkVisibility({visibilityProperty: true}))
  .filter((key) => {
    const {x, y, width, height} = key.getBoundingClientRect();
    return document.elementFromPoint(x + width / 2, y + height - 2)?.closest("button") !== key;
  }).map((key) => key.textContent)"""


def test_no_key_moves_or_is_covered_and_no_bounce_acts(phones, kind):
    phone = phones(size=SHORT_PHONE)
    phone.start(kind, NAMES[: kind_named(kind).usual_seats])
    # Whatever is saved waits, so that no refusal takes the form's place.
    phone.allow("net::ERR_")
    phone.page.route("**/events", lambda route: route.abort())
    fumbled = phone.page.evaluate(_FUMBLE)
    assert fumbled["faults"] == []
    assert fumbled["screens"] >= 1


def test_undo_takes_one_entry_and_a_correction_opens_on_its_entry_whatever_is_preferred(
    phones, kind
):
    game = next(
        fine.game
        for fine, _ in (random_game(kind, each, 1) for each in range(20))
        if fine.game.rows[0].reading.state == "closed"
    )
    entries = msgspec.to_builtins(game.rows[0].row.entries)
    phone = phones(size=SHORT_PHONE)
    phone.start(kind, NAMES[: game.table.seats], rules=msgspec.to_builtins(game.table.rules))
    seed(phone, *entries)
    row = phone.game()["rows"][0]["id"]

    def form_for_the_last_entry(preferred):
        ways = dict.fromkeys(phone.call("GET", f"/games/{phone.game_id}/form")["ways"], preferred)
        keep = "([name, ways]) => localStorage.setItem(name, ways)"
        phone.page.evaluate(keep, [f"scorekeeper:preferences:{kind}", json.dumps(ways)])
        phone.open(f"/games/{phone.game_id}/rows/{row}/correct?step={len(entries)}")
        expect(phone.control("Preview the change")).to_be_disabled()
        controls = phone.page.locator("#editor [data-screen] :is([aria-pressed], [data-field])")
        expect(phone.page.locator("#editor [data-screen]")).to_be_visible()
        return phone.page.locator("#editor [data-screen]").get_attribute(
            "data-screen"
        ), controls.count()

    assert form_for_the_last_entry(True) == form_for_the_last_entry(False)

    types = [entry["type"] for entry in entries]
    for step in (types.index(each) + 1 for each in ("bid", "trick") if each in types):
        phone.open(f"/games/{phone.game_id}/rows/{row}/correct?step={step}")
        title = phone.page.locator("#editor [data-screen] > :first-child")
        expect(title).to_be_visible()
        assert phone.page.evaluate(_OUT_OF_REACH) == []
        head = phone.front().locator("header").bounding_box()
        assert title.bounding_box()["y"] >= head["y"] + head["height"] - 1

    phone.open_game(phone.game_id)
    whole = recorded(phone)
    phone.tap("Undo")
    phone.tap("Take back the last entry" if len(entries) > 2 else "Strike out row 1")
    phone.settle()
    assert recorded(phone) == (whole[:-1] if len(entries) > 2 else [])


def test_the_correction_of_a_result_opens_with_every_key_in_reach(phones, kind):
    game = next(
        coarse.game
        for _, coarse in (random_game(kind, each, 1) for each in range(20))
        if coarse.game.rows[0].row.entries[-1].type_name() == "result"
    )
    phone = phones(size=SHORT_PHONE)
    phone.start(kind, NAMES[: game.table.seats], rules=msgspec.to_builtins(game.table.rules))
    seed(phone, *msgspec.to_builtins(game.rows[0].row.entries))
    phone.open(f"/games/{phone.game_id}/rows/{phone.game()['rows'][0]['id']}/correct")
    expect(phone.page.locator("#editor [data-screen]")).to_be_visible()
    assert phone.page.evaluate(_OUT_OF_REACH) == []
    hidden = phone.page.evaluate("""() => {
      const {scrollTop, scrollHeight, clientHeight} = document.querySelector("dialog[open]");
      return {above: scrollTop > 8, below: scrollHeight - clientHeight - scrollTop > 8};
    }""")
    for way, is_hidden in hidden.items():
        expect(phone.page.locator(f"dialog[data-{way}]")).to_have_count(int(is_hidden))

    phone.page.set_viewport_size(ON_ITS_SIDE)
    phone.open(f"/games/{phone.game_id}/rows/{phone.game()['rows'][0]['id']}/correct")
    expect(phone.page.locator("#editor [data-screen]")).to_be_visible()
    assert phone.page.evaluate(_OUT_OF_REACH) == []
