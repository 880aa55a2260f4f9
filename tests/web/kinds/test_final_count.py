"""American Canasta and Hand and Foot from a phone. Scores are worked out from the rules."""

from playwright.sync_api import expect

from tests.fixtures.browser import SHORT_PHONE
from tests.web.kinds.scorer import FOUR, turn_to
from tests.web.kinds.test_canasta import add
from tests.web.thousand import from_menu

_TYPE_SIZE = "(part) => parseFloat(getComputedStyle(part).fontSize)"


def count(phone, counters, melded, held):
    for label in counters:
        phone.tap(f"{label}: more")
    phone.key_in(melded)
    phone.tap(phone.field("In hand"))
    phone.key_in(held)


def test_american_canasta_takes_24_taps_and_its_rarer_hands_are_at_hand(phone):
    phone.start("american_canasta", FOUR)
    phone.taps = 0
    phone.tap("Clara")
    count(phone, ["Natural", "Mixed", "Red threes", "Red threes", "Black threes"], 300, 20)
    turn_to(phone, 1)
    count(phone, ["Mixed", "Red threes", "Black threes", "Black threes"], 200, 50)
    phone.save()
    assert phone.taps <= 24
    # 500 + 300 + 300 + 100 + 100 and 300 - 20; with one canasta the threes do not count.
    phone.expect_totals(1580, 450)

    phone.tap("Anna + Clara")
    phone.tap("Pairs (2500)")
    phone.tap("A, 7, wild")
    phone.tap("Unfinished sevens")
    phone.check_page()
    phone.tap("A, 7, wild (1)")
    add(phone, 50, 50, 20, 5, 5, 5)
    phone.tap(phone.field("In hand"))
    add(phone, 10, 10)
    phone.check_page()
    phone.save()
    phone.expect_totals(1580 + 2500, 450 - 2500 - 135 - 20)
    badges = phone.page.locator(".standing .badge")
    expect(badges).to_have_text(["Opening 155", "Opening 125"])
    assert badges.first.evaluate(_TYPE_SIZE) >= 22


def test_hand_and_foot_takes_24_taps_and_fits_the_smallest_phone_in_large_type(phones):
    phone = phones(size=SHORT_PHONE)
    phone.start("hand_and_foot", FOUR)
    phone.page.evaluate("document.documentElement.classList.add('large-type')")
    phone.taps = 0
    phone.tap("Clara")
    count(phone, ["Clean", "Clean", "Dirty", *["Red 3s laid"] * 3], 620, 45)
    turn_to(phone, 1)
    count(phone, ["Clean", "Red 3s laid"], 340, 130)
    expect(phone.page.locator("#hand .top-line")).to_be_in_viewport(ratio=0.98)
    phone.save()
    assert phone.taps <= 24
    # 1000 + 300 + 300 + 100 and 620 - 45; 500 + 100 and 340 - 130.
    phone.expect_totals(2275, 810)
    expect(phone.page.locator(".standing .badge")).to_have_text(["Opening 90"] * 2)

    marks = ["Went out", "Clean book", "Dirty book", "Clean book"]
    phone.tap("Sheet")
    phone.tap(phone.page.locator(".sheet .cell:not(th *)").first)
    expect(phone.front().locator(".badge")).to_have_text(marks)
    phone.tap("Replay and details")
    expect(phone.page.locator("caption .badge")).to_have_text(marks)


def test_fix_it_opens_the_rarer_melds_if_the_fault_is_among_them(phone):
    phone.start("american_canasta", FOUR)
    phone.tap("Anna")
    count(phone, ["Natural", "Natural"], 300, 20)
    phone.tap("A, 7, wild")
    phone.tap("Unfinished sevens")
    turn_to(phone, 1)
    count(phone, [], 160, 40)
    phone.tap("Save hand")
    phone.tap("Fix it")
    expect(phone.control("Unfinished sevens")).to_have_attribute("aria-pressed", "true")


def test_taking_over_from_paper_names_the_hand_limit(phone):
    for kind, rules, limit in (
        ("hand_and_foot", {}, 4),
        ("american_canasta", {"max_hands": 12}, 12),
    ):
        phone.start(kind, FOUR, rules=rules)
        from_menu(phone, "Take over from paper")
        phone.tap(f"Hands played, of {limit}")
        phone.key_in(limit - 1)
        phone.tap(phone.field("Anna"))
        phone.key_in(500)
        phone.tap("Save")
        expect(phone.page.locator(".headline")).to_contain_text(f"Hand {limit} of {limit}")
