"""Auction Pinochle from a phone."""

from playwright.sync_api import expect

from tests.web.kinds.scorer import FOUR, lay, recorded, turn_to
from tests.web.thousand import sees


def count(phone, side, number):
    group = phone.front().get_by_role("group", name="Card points")
    phone.tap(group.locator(".number-field").nth(side))
    phone.key_in(number)


def test_an_ordinary_hand_takes_fourteen_taps(phone):
    phone.start("auction_pinochle", FOUR)
    for key in "Anna", "Hearts", "300":
        phone.tap(key)
    phone.key_in(190)
    phone.tap(phone.field("Boris").first)
    phone.key_in(60)
    count(phone, 0, 160)
    phone.check_page()
    phone.save()
    assert phone.taps == 14
    phone.expect_totals(350, 150)


def test_each_slip_is_told_and_fix_it_opens_on_the_number_that_was_typed(phone):
    phone.start("auction_pinochle", FOUR)
    for key in "Anna", "Hearts", "Other":
        phone.tap(key)
    phone.key_in(255)
    phone.tap("Done")
    phone.key_in(190)
    count(phone, 1, 900)
    expect(phone.page.locator("#preview")).to_have_text("That makes 900, not 250")
    count(phone, 1, 90)
    phone.tap("Save hand")
    sees(phone, "Meld: Anna + Clara 190, Boris + Dmitri 0 · Card points: Anna + Clara 160, Boris")
    phone.tap("Fix it")
    expect(phone.control("255…")).to_have_attribute("aria-pressed", "true")
    phone.tap("250")
    phone.tap("Save")
    phone.expect_totals(350, 90)

    for key in "Anna", "Hearts", "300":
        phone.tap(key)
    phone.key_in(190)
    count(phone, 1, 95)
    phone.tap("Save hand")
    sees(phone, "so 95 cannot be right")
    phone.tap("Fix it")
    phone.key_in(90)
    phone.tap("Save")
    phone.expect_totals(700, 180)


def test_tapping_a_seats_cards_adds_up_its_meld_and_an_empty_trick_saves_it(phone):
    phone.start("auction_pinochle", FOUR)
    for key in "Anna", "Spades", "250", "Add up":
        phone.tap(key)
    lay(phone, "AS 10S KS QS JS JD KS QS")
    expect(phone.page.locator(".meld-sum > *")).to_have_text(
        ["230", "run, royal marriage, pinochle"]
    )
    phone.check_page()
    turn_to(phone, 1)
    # Twins are tapped as briskly as anything is counted.
    phone.bounce(phone.page.locator("[data-card='9S']"), gap=250)
    expect(phone.page.locator(".meld-sum > *")).to_have_text(["20", "dix ×2"])
    phone.save()
    expect(phone.page.locator(".tally .number-field")).to_have_text(["230", "20", "", ""])
    count(phone, 0, 250)
    phone.tap("no")
    count(phone, 1, 0)
    phone.tap("yes")
    phone.save()
    phone.expect_totals(480, 20)


def test_card_by_card_the_melds_are_saved_first_and_every_screen_has_a_way_back(phone):
    phone.start("auction_pinochle", FOUR)
    for key in "Card by card", "Anna", "Spades", "250":
        phone.tap(key)
    lay(phone, "KS QS")
    expect(phone.control("Go on")).to_be_disabled()
    phone.save()
    phone.tap(phone.page.locator("button.title"))
    turn_to(phone, 1)
    lay(phone, "9S")
    phone.save()

    lay(phone, "AH 9H")
    phone.tap("Count the cards")
    phone.tap(phone.page.locator("button.title"))
    lay(phone, "JH QH")
    phone.settle()
    assert [each.get("cards") for each in recorded(phone)[2:]] == [
        ["KS", "QS"],
        ["9S"],
        ["AH", "9H", "JH", "QH"],
    ]


def test_a_declarer_with_only_the_buried_cards_loses_the_meld(phone):
    phone.start("auction_pinochle", FOUR[:3])
    for key in "Anna", "250":
        phone.tap(key)
    phone.key_in(300)
    count(phone, 1, 150)
    count(phone, 2, 80)
    phone.tap("no")
    phone.save()
    # With a trick, 300 and 20 would have made the bid.
    phone.expect_totals(-250, 150, 80)


def test_the_keys_follow_a_bid_that_is_still_waiting(phone):
    phone.start("auction_pinochle", FOUR[:3])
    phone.go_offline()
    for key in "Bid by bid", "270":
        phone.tap(key)
    expect(phone.control("280")).to_be_visible()
    expect(phone.control("270")).to_have_count(0)


def test_an_auction_bid_by_bid_and_a_concession(phone):
    phone.start("auction_pinochle", FOUR[:3])
    for key in "Bid by bid", "250", "270", "Pass", "Pass", "Boris", "270":
        phone.tap(key)
        phone.settle()
    phone.tap("Concede")
    phone.key_in(40)
    phone.save()
    phone.expect_totals(40, -270, 0)
    assert [each.get("seat") for each in recorded(phone)] == [None, 0, 1, 2, 0, 1, None]
