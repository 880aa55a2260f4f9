"""Two phones keep one score. No hand is doubled or overwritten unless a scorer says so."""

import pytest
from playwright.sync_api import expect

from tests.fixtures.api import entries, event, hand
from tests.fixtures.browser import SHORT_PHONE
from tests.web.audit.games import choose_on_sheet
from tests.web.kinds.scorer import FOUR, tap_numbers
from tests.web.thousand import count, from_menu, play, queue, scores, sees, type_hand


@pytest.fixture
def other(phone, phones):
    """A second scorer of the first one's game of Thousand."""
    phone.start()
    other = phones(size=SHORT_PHONE)
    other.join(phone.link("scorer"))
    return other


def correct_first_row(phone, events):
    phone.record(event("revision", of=phone.game()["rows"][0]["id"], entries=entries(events)))


def test_when_two_scorers_enter_a_hand_at_once_the_second_sees_both_and_chooses(phone, phones):
    phone.start()
    # Too short for both versions and the choices.
    other = phones(size={"width": 375, "height": 420})
    other.join(phone.link("scorer"), "Boris")
    type_hand(other, "Boris", 110, Clara=5, Anna=5)
    phone.record(*hand())
    sees(other, "The sheet has changed")
    save = other.control("Save hand").bounding_box()
    other.tap("Save hand")

    versions = other.page.locator(".conflict .entries")
    expect(versions).to_contain_text(["100", "110"])
    # An impatient finger taps Save again, and meets a choice.
    other.page.evaluate("window.tapGap = 900")
    for _impatient in range(4):
        other.page.touchscreen.tap(save["x"] + save["width"] / 2, save["y"] + save["height"] / 2)
    other.page.evaluate("delete window.tapGap")
    expect(other.control("Replace it with mine")).to_be_in_viewport(ratio=0.99)
    expect(other.page.locator("main")).to_have_attribute("data-below", "")
    assert scores(phone) == [[100, 10, 10]]
    other.tap("Keep both")
    other.tap("Keep it as played")
    other.settle()
    assert scores(phone) == [[100, 10, 10], [5, 110, 5]]


def test_a_conflict_shows_where_two_records_part_and_the_one_chosen_can_still_be_fixed(
    phone, other
):
    other.go_offline()
    # That leaves Anna 85.
    queue(other, "Anna", 120, Boris=20, Clara=15)
    play(phone, "Anna", 120, "Failed", Boris=30, Clara=25)
    other.go_online()
    lines = other.page.locator(".conflict li")
    expect(lines).to_contain_text(["… Card points: Boris 30", "… Card points: Boris 20"])
    expect(lines).to_have_count(2)

    other.tap("Replace it with mine")
    other.tap("Fix it")
    other.tap("Failed")
    other.tap("Save")
    other.settle()
    assert scores(phone) == [[-120, 20, 15]]


def test_a_stale_draft_is_cleared_from_its_warning(phone, phones):
    phone.start("joker", FOUR)
    other = phones(size=SHORT_PHONE)
    other.join(phone.link("scorer"))
    for each in (other, phone):
        tap_numbers(each, 0, 0, 0, 0)
    phone.save()
    sees(other, "The sheet has changed while you were typing")
    expect(other.control("Clear")).to_be_in_viewport(ratio=0.99)
    other.tap("Clear")
    expect(other.page.locator(".overtaken")).to_be_hidden()


def test_hands_that_two_phones_both_entered_are_compared_one_by_one(phone, other):
    other.go_offline()
    queue(other, "Anna", 110, Boris=5, Clara=5)
    queue(other, "Boris", 110, Clara=5, Anna=5)
    queue(other, "Clara", 110, Anna=5, Boris=5)
    phone.record(*hand(2), *hand(0))
    other.go_online()
    other.tap("Replace it with mine")
    expect(other.page.locator(".conflict .entries").nth(1)).to_contain_text("Boris plays for 110")
    other.tap("Keep the sheet, discard mine")
    other.settle()
    assert scores(phone) == [[110, 5, 5], [100, 10, 10], [5, 5, 110]]


def test_a_phone_has_no_conflict_with_its_own_replacement(phone, other):
    other.go_offline()
    queue(other, "Anna", 110, Boris=5, Clara=5)
    queue(other, "Boris", 110, Clara=5, Anna=5)
    phone.record(*hand())
    other.go_online()
    other.tap("Replace it with mine")
    other.settle()
    assert scores(phone) == [[110, 5, 5], [5, 110, 5]]


@pytest.mark.parametrize(
    ("choice", "rulings"), [("Keep both", [[5, 0, 0]]), ("Keep the sheet, discard mine", [])]
)
def test_a_hand_that_waits_behind_a_ruling_is_still_compared(phone, other, choice, rulings):
    other.go_offline()
    from_menu(other, "Ruling")
    other.key_in(5)
    other.tap("Save")
    queue(other, "Anna", 100, Boris=5, Clara=5)
    play(phone, "Anna", 100, Boris=5, Clara=5)
    other.go_online()
    expect(other.page.locator(".conflict .entries").last).to_contain_text("A ruling: Anna 5")
    other.tap(choice)
    sees(other, "Another phone entered the same")
    other.tap("Keep the sheet, discard mine")
    other.settle()
    assert scores(phone) == [[100, 5, 5], *rulings]


def test_a_hand_is_compared_with_its_rival_as_that_has_been_corrected(phone, other):
    other.go_offline()
    queue(other, "Anna", 100, Boris=5, Clara=5)
    play(phone, "Anna", 100, Boris=5, Clara=5)
    correct_first_row(phone, hand(2, 1, 110, (5, 110, 5)))
    other.go_online()
    versions = other.page.locator(".conflict .entries")
    expect(versions).to_contain_text(["Boris plays for 110", "Anna plays for 100"])


def test_a_hand_whose_beginning_was_struck_out_is_compared_with_the_one_entered_instead(
    phone, other
):
    phone.record(*hand()[:2])
    other.settle()
    other.go_offline()
    other.tap("Made")
    count(other, Boris=5, Clara=5)
    other.tap("Save hand")
    correct_first_row(phone, [])
    phone.record(*hand(2, 1, 110, (5, 110, 5)))
    other.go_online()
    other.tap("Replace it with mine")
    other.settle()
    assert scores(phone) == [[100, 5, 5]]


def test_two_corrections_of_one_row_are_compared_and_cannot_both_be_kept(phone, other):
    def only_previews(route):
        return route.fallback() if route.request.post_data_json.get("dry_run") else route.abort()

    play(phone, "Anna", 100, Boris=5, Clara=5)
    other.settle()
    other.allow("net::ERR_")
    choose_on_sheet(other, 1, "Correct this row")
    other.page.route("**/events", only_previews)
    count(other, Boris=15)
    other.tap("Preview the change")
    other.page.get_by_label("Reason").fill("Miscounted")
    other.tap("Save the change")
    expect(other.page.locator("dialog[open]")).to_have_count(0)
    correct_first_row(phone, hand(card_points=(100, 0, 20)))
    other.page.unroute("**/events")

    expect(other.page.locator(".conflict .entries")).to_contain_text(["Clara 20", "Boris 15"])
    expect(other.control("Keep both")).to_have_count(0)
    other.tap("Replace it with mine")
    other.settle()
    assert scores(phone) == [[100, 15, 5]]
