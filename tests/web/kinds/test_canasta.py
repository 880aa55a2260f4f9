"""Canasta from a phone. Every expected score is worked out from the rules beside it."""

from playwright.sync_api import expect

from tests.web.kinds.scorer import FOUR, HOSTILE, LONG, TWO, recorded, turn_to
from tests.web.thousand import from_menu


def count(phone, melded, held=None, **counters):
    for label, times in counters.items():
        for _ in range(times):
            phone.tap(f"{label.replace('_', ' ').capitalize()}: more")
    phone.key_in(melded)
    if held is not None:
        phone.tap(phone.field("In hand"))
        phone.key_in(held)


def add(phone, *values):
    for value in values:
        phone.tap(phone.front().locator(f"[data-add='{value}']"))


def test_four_play_to_a_win_and_an_ordinary_hand_takes_22_taps_or_fewer(phone, phones):
    phone.start("canasta", FOUR)
    watcher = phones()
    watcher.join(phone.link())

    phone.taps = 0
    phone.tap("Clara")
    count(phone, 190, 15, natural=1, mixed=1, red_threes=2)
    expect(phone.page.locator("#save")).to_be_disabled()
    turn_to(phone, 1)
    count(phone, 135, 60, mixed=1, red_threes=1)
    phone.save()
    assert phone.taps <= 22
    # 500 + 300 + 200 + 100 and 190 - 15; 300 + 100 and 135 - 60.
    watcher.expect_totals(1275, 475)
    sums = watcher.page.locator(".sheet .parted")
    expect(sums).to_have_text(
        ["Base 1100 Cards 175 Hand +1275 1275", "Base 400 Cards 75 Hand +475 475"]
    )
    expect(watcher.page.get_by_role("img", name="Mixed canasta")).to_have_count(2)

    phone.tap("Anna")
    phone.tap("Concealed")
    count(phone, 200, 50, natural=2, red_threes=4)
    turn_to(phone, 1)
    count(phone, 0, 500)
    phone.save()
    # 1000 + 800 + 200 + 150.
    watcher.expect_totals(3425, -25)
    badges = watcher.page.locator(".standing .badge")
    expect(badges).to_have_text(["Needs 120 to open", "Needs 15 to open"])

    phone.tap("Nobody went out")
    count(phone, 300, 25, natural=3)
    turn_to(phone, 1)
    count(phone, 0, 40, red_threes=1)
    phone.save()
    watcher.expect_totals(5200, -165)
    expect(watcher.page.locator(".winner")).to_have_text("Anna + Clara")
    expect(watcher.page.locator(".figures tr", has_text="Natural").locator("td")).to_have_text(
        ["6", "0"]
    )
    watcher.check_page()


def test_the_pad_adds_up_cards_and_the_house_rules_bring_their_counters(phone):
    rules = {"sequences": True, "wild_canasta": True, "black_three_in_hand": 100}
    phone.start("canasta", TWO, rules=rules)
    phone.tap("Boris")
    expect(phone.control("Concealed")).to_have_count(0)
    phone.tap("More jokers")
    count(phone, 300, sequences=1)
    add(phone, 50, 20, 20, 10, 5)
    phone.tap("Take back a card")
    expect(phone.field("Melded")).to_contain_text("400")
    expect(phone.page.locator("[data-add='100']")).to_have_count(0)
    turn_to(phone, 0)
    phone.tap("Unfinished")
    add(phone, 50, 50, 20)
    phone.tap(phone.field("In hand"))
    add(phone, 100, 5)
    phone.reload()
    expect(phone.field("In hand")).to_contain_text("105")
    phone.check_page()
    phone.save()
    # -1000 + 120 - 105; 1500 + 2000 + 200 + 400, with nothing in hand.
    phone.expect_totals(-985, 4100)


def test_a_game_from_paper_goes_on_offline_to_its_hand_limit(phone):
    phone.start("canasta", TWO, rules={"max_hands": 5})
    from_menu(phone, "Take over from paper")
    phone.key_in(1500)
    expect(phone.control("Save")).to_be_disabled()
    phone.tap("Hands played, of 5")
    # A key that bounces must not leave one hand to play.
    phone.key_in(33)
    phone.tap("Save")
    expect(phone.page.locator(".headline")).to_contain_text("Hands left: 2")
    phone.settle()

    phone.go_offline()
    for dealer in ("Boris", "Anna"):
        expect(phone.control(f"{dealer} deals")).to_be_visible()
        phone.tap("Anna")
        count(phone, 150, mixed=2)
        turn_to(phone, 1)
        count(phone, 60, 20)
        phone.tap("Save hand")
    expect(phone.page.locator(".waiting li")).to_contain_text(["Anna went out"] * 2)
    phone.go_online()
    phone.expect_totals(1500 + 2 * 850, 2 * 40)
    expect(phone.page.locator(".winner")).to_have_text("Anna")


def test_a_refused_count_reopens_as_it_was_typed(phone):
    phone.start("canasta", TWO)
    phone.tap("Anna")
    # A bounce counts one canasta, and a quick second tap another.
    phone.bounce("Natural: more", gap=80)
    phone.page.evaluate("window.tapGap = 130")
    count(phone, "", mixed=2)
    phone.page.evaluate("delete window.tapGap")
    expect(phone.page.locator(".counter output")).to_have_text(["1", "2", "0"])
    phone.tap("Mixed: fewer")
    phone.bounce(phone.page.locator("[data-key='1']"), gap=80)
    expect(phone.field("Melded")).to_contain_text("11")
    turn_to(phone, 1)
    count(phone, 0, 80)
    phone.tap("Save hand")
    phone.tap("Fix it")
    phone.key_in(150)
    phone.tap("Save")
    phone.expect_totals(500 + 300 + 100 + 150, -80)


def test_fix_it_opens_the_side_and_the_number_at_fault(phone):
    phone.start("canasta", FOUR)
    phone.tap("Anna")
    count(phone, 200, 20, natural=1)
    turn_to(phone, 1)
    count(phone, 15, 20, natural=1)
    phone.tap("Save hand")
    # No canasta is worth 15. One worth 40 is possible, but too little to open with.
    for wrong, mended in (("15", 40), ("40", 115)):
        phone.tap("Fix it")
        expect(phone.front().locator(".number-field[aria-current=true] b")).to_have_text(wrong)
        phone.key_in(mended)
        phone.tap("Save")
    phone.expect_totals(500 + 100 + 200 - 20, 500 + 115 - 20)


def test_the_count_speaks_russian_and_names_stay_text(phones):
    phone = phones(language="ru", dark=True)
    phone.start("canasta", [HOSTILE, *LONG[1:]])
    phone.check_page()
    phone.tap(HOSTILE)
    phone.tap("С руки")
    phone.tap("Чистые: больше")
    phone.key_in(120)
    phone.tap(phone.field("На руках"))
    add(phone, 20, 10)
    turn_to(phone, 1)
    phone.key_in(0)
    phone.tap(phone.field("На руках"))
    phone.key_in(245)
    expect(phone.page.locator(".preview")).to_contain_text("+790")
    phone.check_page()
    phone.save()
    assert recorded(phone)[-1]["concealed"]
    phone.tap(phone.page.locator("button[data-tab=sheet]"))
    expect(phone.page.locator(".sheet .parted").first).to_contain_text("Премии 700 Карты 90")
    expect(phone.page.locator("img[src=x]")).to_have_count(0)
    phone.check_page()
