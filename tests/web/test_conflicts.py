"""Two phones keep one score. No hand is doubled or overwritten unless a scorer says so."""

import pytest
from playwright.sync_api import expect

from tests.fixtures.api import entries, event, hand
from tests.fixtures.browser import SHORT_PHONE
from tests.web.audit.games import choose_on_sheet, save_change
from tests.web.kinds.scorer import FOUR, tap_numbers
from tests.web.thousand import count, from_menu, play, queue, scores, sees, type_hand

DISCARD = "Keep the sheet, discard mine"


@pytest.fixture
def other(phone, phones):
    """A second scorer of the first one's game of Thousand."""
    phone.start()
    other = phones(size=SHORT_PHONE)
    other.join(phone.link("scorer"))
    return other


def correct_first_row(phone, events):
    phone.record(event("revision", of=phone.game()["rows"][0]["id"], entries=entries(events)))


def rule(phone, points=5):
    from_menu(phone, "Ruling")
    phone.key_in(points)
    phone.tap("Save")


def answer(phone, *answers):
    """Each is what the phone's own side of a conflict shows, and the choice that is made."""
    for shown, choice in answers:
        expect(phone.page.locator(".conflict .entries").nth(1)).to_contain_text(shown)
        phone.tap(choice)
    phone.settle()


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
    other.tap(DISCARD)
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


@pytest.mark.parametrize(("choice", "rulings"), [("Keep both", [[5, 0, 0]]), (DISCARD, [])])
def test_a_hand_that_waits_behind_a_ruling_is_still_compared(phone, other, choice, rulings):
    other.go_offline()
    rule(other)
    queue(other, "Anna", 100, Boris=5, Clara=5)
    play(phone, "Anna", 100, Boris=5, Clara=5)
    other.go_online()
    expect(other.page.locator(".conflict .entries").last).to_contain_text("A ruling: Anna 5")
    other.tap(choice)
    sees(other, "Another phone entered the same")
    other.tap(DISCARD)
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
    expect(other.page.locator("#editor .keypad")).to_be_visible()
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


def test_a_ruling_that_waits_behind_a_hand_is_compared_too(phone, other):
    other.go_offline()
    for each in (other, phone):
        queue(each, "Anna", 100, Boris=5, Clara=5)
        rule(each)
    phone.settle()
    other.go_online()
    answer(other, ("Card points", DISCARD), ("A ruling", DISCARD))
    assert scores(phone) == [[100, 5, 5], [5, 0, 0]]


def test_the_rest_of_a_hand_meets_its_rival_and_a_second_ruling_is_not_asked_about(phone, other):
    deal, contract, result = hand()
    phone.record(deal, contract)
    other.settle()
    other.go_offline()
    rule(other, 5)
    rule(other, 10)
    other.tap("Made")
    count(other, Boris=5, Clara=5)
    other.tap("Save hand")
    phone.record(result, *hand(0, 1, 110, (5, 110, 5)))
    other.go_online()
    answer(other, ("A ruling: Anna 5", "Keep both"), ("Boris 5, Clara 5", "Replace it with mine"))
    assert scores(phone) == [[100, 5, 5], [5, 110, 5], [5, 0, 0], [10, 0, 0]]


def test_a_hand_that_was_undone_and_typed_again_meets_their_correction_of_it(phone, other):
    phone.record(*hand())
    other.settle()
    other.tap("Undo")
    expect(other.control("Strike out row 1")).to_be_visible()
    other.go_offline()
    other.tap("Strike out row 1")
    queue(other, "Anna", 110, Boris=5, Clara=5)
    correct_first_row(phone, hand(2, 0, 110, (110, 5, 5)))
    other.go_online()
    answer(other, ("Strike out row 1", DISCARD), ("Card points", DISCARD))
    assert scores(phone) == [[110, 5, 5]]


@pytest.mark.parametrize("ruling_waits", [False, True])
def test_a_ruling_does_not_make_a_stale_draft_fresh(phone, other, ruling_waits):
    type_hand(other, "Anna", 100, Boris=5, Clara=5)
    play(phone, "Anna", 100, Boris=5, Clara=5)
    sees(other, "The sheet has changed while you were typing")
    if ruling_waits:
        other.go_offline()
    rule(other)
    if not ruling_waits:
        other.settle()
    other.tap("Save hand")
    other.go_online()
    answer(other, ("Card points", DISCARD))
    assert scores(phone) == [[100, 5, 5], [5, 0, 0]]


def test_a_half_typed_hand_meets_the_news_that_no_waiting_one_has_settled(phone, other):
    other.go_offline()
    queue(other, "Anna", 100, Boris=5, Clara=5)
    type_hand(other, "Boris", 110, Clara=5, Anna=5)
    phone.record(*hand(), *hand(0, 1, 110, (5, 110, 5)))
    other.go_online()
    answer(other, ("Boris 5, Clara 5", DISCARD))
    other.tap("Save hand")
    answer(other, ("Card points", DISCARD))
    assert scores(phone) == [[100, 10, 10], [5, 110, 5]]


def test_hands_stay_paired_though_more_come_in_and_a_replacement_is_given_up(phone, other):
    other.go_offline()
    # That leaves Anna 85.
    queue(other, "Anna", 120, Boris=20, Clara=15)
    queue(other, "Boris", 110, Clara=5, Anna=5)
    phone.record(*hand(), *hand(0, 1, 100, (5, 110, 5)))
    other.go_online()
    expect(other.page.locator(".conflict")).to_be_visible()
    phone.record(*hand(1, 2, 100, (5, 5, 110)))
    for choice in ("Replace it with mine", "Keep both", "Discard it"):
        other.tap(choice)
    answer(other, ("Boris plays for 110", "Replace it with mine"))
    assert scores(phone) == [[100, 10, 10], [5, 110, 5], [5, 5, 100]]


def test_their_striking_out_is_news_to_a_later_batch_for_that_row(phone, other):
    phone.record(*hand()[:2])
    other.settle()
    other.go_offline()
    rule(other)
    other.tap("Made")
    count(other, Boris=5, Clara=5)
    other.tap("Save hand")
    correct_first_row(phone, [])
    phone.record(*hand(2, 1, 110)[:2])
    other.go_online()
    answer(other, ("A ruling", "Keep both"), ("Anna plays for 100", "Replace it with mine"))
    assert sorted(scores(phone)) == [[5, 0, 0], [100, 5, 5]]


def test_a_hand_that_was_kept_beside_mine_is_compared_with_mine_by_its_dealer(phone, other):
    other.go_offline()
    queue(other, "Anna", 100, Boris=5, Clara=5)
    queue(other, "Boris", 110, Clara=5, Anna=5)
    phone.record(*hand(0, 1, 110, (5, 110, 5)))
    other.go_online()
    other.tap("Keep both")
    other.tap("Keep it as played")
    answer(other, ("Card points", DISCARD))
    assert scores(phone) == [[5, 110, 5], [100, 5, 5]]


def test_after_a_dispute_a_scorers_own_entry_is_no_news_to_their_half_typed_hand(phone, other):
    play(phone, "Anna", 100, Boris=5, Clara=5)
    other.settle()
    type_hand(other, "Boris", 110, Clara=5, Anna=5)
    phone.record(event("dispute", row=phone.game()["rows"][0]["id"], note="Boris had more"))
    other.settle()
    choose_on_sheet(other, 1, "Correct this row")
    expect(other.page.locator("#editor .keypad")).to_be_visible()
    count(other, Boris=15)
    other.tap("Preview the change")
    save_change(other, "Miscounted")
    other.tap("Hand")
    other.save()
    assert scores(phone) == [[100, 15, 5], [5, 110, 5]]
