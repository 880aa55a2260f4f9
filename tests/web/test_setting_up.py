"""What the page for a new game offers."""

import pytest
from playwright.sync_api import expect

from scorekeeper.rules.options import resolve_rules
from scorekeeper.rules.registry import KIND_NAMES, kind_named
from tests.fixtures.browser import SHORT_PHONE
from tests.rules.table import seats_for

EARLY = """(controls) => controls.map((control) => control.dataset.option)"""


def pressed(phone, mark):
    return phone.page.locator(f"[data-{mark}][aria-pressed=true]").get_attribute(f"data-{mark}")


def choose(phone, mark, value):
    """A choice of one is not shown."""
    if pressed(phone, mark) != str(value):
        phone.tap(phone.page.locator(f"[data-{mark}='{value}']"))


def start(phone):
    phone.tap("Start")
    return phone.game()


@pytest.mark.parametrize("name", KIND_NAMES)
def test_the_preset_and_its_early_options_follow_the_number_of_players(phone, name):
    kind = kind_named(name)
    phone.open(f"/new/{name}")
    assert pressed(phone, "count") == str(kind.usual_seats)
    for seats in kind.seats:
        choose(phone, "count", seats)
        assert pressed(phone, "preset") == kind.default_preset(seats)
        expect(phone.page.locator("[name='players[]']:visible")).to_have_count(seats)
        suited = [preset for preset in kind.presets_for(seats) if seats in seats_for(kind, preset)]
        expect(phone.page.locator("[data-preset]:not([hidden])")).to_have_count(len(suited))
        for preset in (*suited, kind.default_preset(seats)):
            choose(phone, "preset", preset)
            early = kind.early_options(seats, kind.house_rules(**kind.presets[preset]))
            shown = phone.page.locator("#early [data-option]").evaluate_all(EARLY)
            assert sorted(shown) == sorted(early)
    game = start(phone)
    assert (game["preset"], game["rules"]) == resolve_rules(kind, seats, None, {})


def test_the_last_game_lends_its_own_rules_but_not_the_preset_of_another_count(phone):
    phone.open("/new/canasta")
    phone.page.locator("[data-option=target]").fill("3000")
    assert start(phone)["preset"] == "classic"
    phone.open("/new/pinochle")
    start(phone)

    phone.open("/new/canasta")
    game = start(phone)
    assert (len(game["players"]), game["preset"]) == (2, "two_handed")
    assert (game["rules"]["draw"], game["rules"]["target"]) == (2, 3000)


def test_the_preset_follows_the_language_until_the_phone_has_its_own(phones):
    phone = phones(language="pl-PL")
    phone.open("/new/thousand")
    choose(phone, "count", 4)
    assert pressed(phone, "preset") == "polish"
    choose(phone, "preset", "russian")
    phone.tap("Zacznij")
    assert phone.game()["preset"] == "russian"
    phone.open("/new/thousand")
    assert pressed(phone, "preset") == "russian"


def test_pairs_are_dropped_with_the_fourth_player(phone):
    phone.open("/new/joker")
    phone.page.locator("[data-option=pairs]").select_option("true")
    choose(phone, "count", 3)
    assert start(phone)["sides"] == [[0], [1], [2]]


def test_four_are_not_offered_two_handed_canasta_and_a_bad_value_is_shown_above_start(phones):
    phone = phones(size=SHORT_PHONE)
    phone.open("/new/canasta")
    choose(phone, "count", 4)
    expect(phone.page.locator("[data-preset=two_handed]")).to_be_hidden()

    phone.open("/new/thousand")
    phone.tap(phone.page.locator("summary", has_text="House rules"))
    field = phone.page.locator("[data-option=barrel_at]")
    field.fill("0")
    phone.page.evaluate("scrollTo(0, 0)")
    phone.tap("Start")
    expect(field).to_be_focused()
    box, dock = field.bounding_box(), phone.page.locator(".dock").bounding_box()
    assert box["y"] + box["height"] <= dock["y"]
