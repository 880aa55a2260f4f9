"""The sheet and its header as they are drawn, for every game."""

import random
import uuid
from importlib import import_module

import pytest
from playwright.sync_api import expect

from scorekeeper.rules.registry import KIND_NAMES, kind_named
from tests.fixtures.api import hand
from tests.fixtures.browser import ON_ITS_SIDE, SHORT_PHONE, STATIC
from tests.rules.table import Table

ALIKE = ["Александр", "Александра", "Борис", "Вера", "Дмитрий", "Екатерина"]

_HEIGHTS = """async ([folder, id, seqs]) => {
  const {drawParts} = await import(`${folder}web/js/sheet/parts.js`);
  const heights = [];
  for (const seq of seqs) {
    drawParts(await (await fetch(`/api/v1/games/${id}?with_sheet=true&at=${seq}`)).json());
    heights.push(document.querySelector("[data-part=header]").offsetHeight);
  }
  return heights;
}"""
# What each name shows, or null if that is cut off.
_NAMES_SHOWN = """(names) => names.map((name) => {
  const whole = name.lastElementChild;
  if (whole.getBoundingClientRect().top < name.getBoundingClientRect().bottom - 1)
    return whole.textContent;
  const pen = document.createElement("canvas").getContext("2d");
  const {fontWeight, fontSize, fontFamily} = getComputedStyle(name);
  pen.font = `${fontWeight} ${fontSize} ${fontFamily}`;
  return pen.measureText(name.dataset.short).width <= name.clientWidth ? name.dataset.short : null;
})"""
_SMALLEST_TYPE = """(elements) => Math.min(...elements
  .filter((each) => !each.children.length && each.textContent && !each.closest(".unseen"))
  .map((each) => parseFloat(getComputedStyle(each).fontSize)))"""
_CHART = """async ([folder, values, goal]) => {
  const {chart} = await import(`${folder}web/js/sheet/chart.js`);
  const figure = chart([{name: "Anna", values}], "Totals", goal);
  return figure && {
    axis: [...figure.querySelectorAll("text")].map((each) => each.textContent),
    heights: [...figure.querySelector("g polyline").points].map((point) => point.y),
  };
}"""


def static_folder(phone):
    return phone.page.evaluate(STATIC)


def long_game(kind, seats):
    """Twelve rows, and then a hand that is left open by its last entry."""
    rng, table = random.Random(kind), Table(kind, seats)
    player, sides = import_module(f"tests.rules.{kind}.player"), len(table.totals)
    events = [{"type": "carry_over", "totals": [100] * sides}]
    events += [{"type": "ruling", "adjust": [5] * sides}] * 11
    table.record(*events)
    *entries, _last = player.hand(rng, table.game, 1)[0]
    return [{**each, "id": str(uuid.uuid4())} for each in events + entries]


@pytest.mark.parametrize("kind", KIND_NAMES)
def test_the_header_keeps_still_stays_in_sight_and_can_be_read(phones, kind):
    phone = phones(language="ru", size=SHORT_PHONE)
    page, seats = phone.page, max(count for count in kind_named(kind).seats if count <= len(ALIKE))
    game_id = phone.start(kind, ALIKE[:seats])
    # The random player takes each row for a deal, so may deal the wrong number of cards.
    last = phone.record(*long_game(kind, seats), acknowledge=["wrong_size"])["head"]["seq"]

    seqs = [1, 2, *range(14, last, max(last // 6, 1)), last]
    [height] = set(page.evaluate(_HEIGHTS, [static_folder(phone), game_id, seqs]))
    assert height <= 88
    page.set_viewport_size(ON_ITS_SIDE)
    if seats < 6:
        expect(page.locator("[data-total]").last).to_be_in_viewport(ratio=0.99)
    for part in page.locator("#hand :is(.save-bar, .number-field, .pad, .lone)").all():
        expect(part).to_be_in_viewport(ratio=0.99)
    page.set_viewport_size(SHORT_PHONE)

    phone.tap(page.locator("button[data-tab=sheet]"))
    expect(page.locator(".sheet .is-open")).to_be_in_viewport()
    expect(page.locator(".sheet .caption").first).not_to_be_in_viewport()
    for part in (".tabs", ".standing", ".headline", ".sheet thead .corner"):
        expect(page.locator(part)).to_be_in_viewport(ratio=0.99)
    header, names = (page.locator(each).bounding_box() for each in (".felt", ".sheet .corner"))
    assert names["y"] == pytest.approx(header["y"] + header["height"], abs=1)

    for place in (".standing", ".sheet thead"):
        shown = page.locator(f"{place} .name").evaluate_all(_NAMES_SHOWN)
        assert None not in shown
        assert len(set(shown)) == len(shown) > 1
    assert page.locator(".felt *").evaluate_all(_SMALLEST_TYPE) >= 13
    assert page.locator(".sheet *").evaluate_all(_SMALLEST_TYPE) >= 12
    expect(page.locator(".sheet .caption")).to_have_text(["С бумаги", *["Решение судьи"] * 11])

    phone.open(f"/games/{game_id}/tv")
    expect(page.locator(".headline .dealer").last).to_contain_text("Александра")


def test_the_scorers_own_hand_is_drawn_from_the_answer_with_no_second_request(phone):
    with phone.page.expect_response("**/stream"):
        game_id = phone.start()
    asked = []
    phone.page.on("request", lambda request: asked.append(request.url))
    phone.tap("Menu")
    phone.tap("Redeal")
    phone.tap("Redeal")
    expect(phone.page.locator(".sheet .is-redealt")).to_have_text("1Redealt")
    # The stream keeps its order: once another writer's hand shows, the redeal has been heard.
    phone.record(*hand())
    assert [url for url in asked if "with_sheet" in url] == [
        f"{phone.origin}/api/v1/games/{game_id}?with_sheet=true"
    ]


def test_a_past_moment_shows_the_sheet_of_that_time_with_nothing_to_tap(phone):
    game_id = phone.start()
    phone.record(*hand(), *hand(dealer=0))
    phone.open(f"/games/{game_id}/history/4")
    phone.expect_totals(100, 10, 10)
    expect(phone.page.locator(".sheet .total")).to_have_text(["100", "10", "10"])
    expect(phone.page.locator(".sheet button")).to_have_count(0)


def test_a_charts_axis_runs_in_round_steps_from_the_lowest_total_to_the_goal(phone):
    phone.open("/")
    race = phone.page.evaluate(_CHART, [static_folder(phone), [0, -120, 1000], 1000])
    assert race["axis"] == ["−200", "0", "200", "400", "600", "800", "1000"]
    assert race["heights"] == [160, 178, 10]
    assert phone.page.evaluate(_CHART, [static_folder(phone), [25.0, 25.0], None])["heights"] == [
        190,
        190,
    ]
    assert phone.page.evaluate(_CHART, [static_folder(phone), [0], None]) is None
