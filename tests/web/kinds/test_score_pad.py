"""The score pad from a phone."""

from playwright.sync_api import expect

from tests.fixtures.browser import SHORT_PHONE
from tests.rules.table import NAMES
from tests.web.kinds.scorer import FOUR
from tests.web.thousand import from_menu


def test_a_hand_takes_a_tap_for_each_digit_and_side_and_the_lowest_wins(phone):
    phone.start("score_pad", FOUR[:3], rules={"wins": "lowest"})
    phone.key_in(26)
    for name, score in ("Boris", 4), ("Clara", 13):
        phone.tap(phone.field(name))
        phone.key_in(score)
    phone.check_page()
    phone.save()
    # Five digits, the two sides after the first, and Save.
    assert phone.taps == 8
    phone.expect_totals(26, 4, 13)
    expect(phone.page.locator(".standing li:has(.badge)")).to_contain_text("Boris")

    from_menu(phone, "End the game early")
    phone.tap("The lowest total wins")
    expect(phone.page.locator(".winner")).to_have_text("Boris")
    ends = phone.page.locator(".chart circle").all()
    anna, boris, clara = (int(end.get_attribute("cy")) for end in ends)
    assert boris < clara < anna


def test_twelve_players_and_their_dealer_fit_the_smallest_phone(phones):
    phone = phones(size=SHORT_PHONE)
    phone.start("score_pad", NAMES[:12])
    for part in "#hand .dealer", "[data-key='-']":
        expect(phone.page.locator(part)).to_be_in_viewport(ratio=0.9)
