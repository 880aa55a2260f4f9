"""Pinochle from a phone. Every expected score is worked out from the rules beside it."""

from playwright.sync_api import expect

from tests.fixtures.api import event
from tests.fixtures.browser import SHORT_PHONE
from tests.web.kinds.scorer import HOSTILE, LONG, TWO, recorded
from tests.web.thousand import from_menu


def meld_key(phone, seat, name):
    return phone.front().locator(f"[data-meld={name}] button").nth(seat)


def lay(phone, seat, *names):
    for name in names:
        phone.tap(meld_key(phone, seat, name))


def play(phone, *cards):
    for card in cards:
        phone.tap(phone.front().locator(f"[data-card='{card}']"))


def test_two_play_to_a_claim_and_an_ordinary_hand_takes_14_taps_or_fewer(phone, phones):
    phone.start("pinochle", TWO)
    watcher = phones()
    watcher.join(phone.link())
    running = watcher.page.locator(".standing .badge")

    phone.taps = 0
    lay(phone, 0, "royal_marriage", "run", "dix")
    lay(phone, 1, "pinochle", "kings")
    expect(running).to_have_text(["200 with melds", "120 with melds"])
    expect(meld_key(phone, 1, "double_pinochle")).to_contain_text("260")
    phone.tap("Count the cards")
    phone.tap(phone.field("Boris"))
    phone.key_in(126)
    expect(phone.field("Anna")).to_contain_text("124")
    phone.save()
    assert phone.taps <= 14
    watcher.expect_totals(320, 240)
    expect(watcher.page.locator(".sheet .part")).to_have_text(["200", "120", "120", "120"])

    # Anna deals and turns a dix, and the melds are given as sums.
    phone.tap("9 Hearts")
    expect(running).to_have_text(["330 with melds", "240 with melds"])
    phone.tap("Count the cards")
    phone.key_in(87)
    sums = phone.page.get_by_role("group", name="Melds, without the turned dix")
    phone.tap(sums.get_by_text("Anna"))
    phone.key_in(400)
    phone.save()
    watcher.expect_totals(320 + 10 + 400 + 90, 240 + 160)

    lay(phone, 0, "aces")
    phone.tap("Declare out")
    phone.tap("Anna", within="Who declares out?")
    phone.key_in(83)
    expect(phone.page.locator("#save")).to_be_disabled()
    phone.tap(phone.field("Boris"))
    phone.key_in(0)
    phone.check_page()
    phone.save()
    watcher.expect_totals(1003, 400)
    expect(watcher.page.locator(".winner")).to_have_text("Anna")
    expect(watcher.page.locator(".sheet .pen-tag")).to_have_text("Declared out")
    watcher.check_page()


def test_a_game_from_paper_goes_on_offline_and_its_target_rises_again(phone):
    phone.start("pinochle", TWO)
    from_menu(phone, "Take over from paper")
    for name in TWO:
        phone.tap(phone.field(name))
        phone.key_in(1100)
    phone.tap("Target, if it has risen")
    phone.key_in(1250)
    phone.tap("Save")
    expect(phone.page.locator(".headline")).to_contain_text("Playing to 1250")
    phone.settle()

    phone.go_offline()
    lay(phone, 0, "queens")
    lay(phone, 1, "jacks")
    phone.tap("Count the cards")
    phone.key_in(120)
    phone.tap("Save hand")
    expect(phone.control("Anna deals")).to_be_visible()
    lay(phone, 1, "marriage")
    expect(meld_key(phone, 1, "marriage")).to_contain_text("×1")
    phone.go_online()
    expect(phone.page.locator(".standing .badge")).to_have_text(
        ["1280 with melds", "1290 with melds"]
    )
    phone.tap(phone.page.locator("button[data-tab=sheet]"))
    expect(phone.page.locator(".subtotal")).to_have_text("The target rises to 1500")
    phone.check_page()


def test_a_hand_is_recorded_card_by_card_to_its_last_trick(phone):
    phone.start("pinochle", TWO, rules={"target": 0})
    expect(phone.control("Declare out")).to_have_count(0)
    phone.tap("Card by card")
    play(phone, "JH", "AC", "9C")
    expect(phone.page.locator(".slots .name").first).to_have_text("Anna")
    phone.tap("Lay a meld")
    lay(phone, 0, "dix")
    phone.tap("Exchanged for the turned card")
    play(phone, "KS")
    phone.tap("Take back K Spades")
    play(phone, "9C")
    expect(phone.page.locator("[data-card='9C']").first).to_be_disabled()
    play(phone, "AC")
    phone.settle()
    expect(phone.page.locator(".slots .name").first).to_have_text("Boris")
    assert recorded(phone) == [
        {"type": "deal", "dealer": 1, "turned": "JH"},
        {"type": "trick", "cards": ["AC", "9C"]},
        {"type": "meld", "seat": 0, "name": "dix", "exchange": True},
        {"type": "trick", "cards": ["9C", "AC"]},
    ]

    # Boris leads the higher card to every other trick.
    pairs = [("A", "9"), ("10", "J"), ("K", "Q")]
    rest = [[high + suit, low + suit] for suit in "CSDH" for high, low in pairs for _ in range(2)]
    *middle, last = rest[2:]
    phone.record(*(event("trick", cards=cards) for cards in middle))
    expect(phone.page.locator(".headline")).to_contain_text("The stock is empty")
    expect(phone.page.locator(".top-line .title")).to_contain_text("Trick 24 of 24")
    play(phone, *last)
    # A dix and 11 in cards; 239 rounds up.
    phone.expect_totals(20, 240)
    expect(phone.page.locator(".winner")).to_have_text("Boris")


def test_the_long_pack_is_played_in_russian_and_names_stay_text(phones):
    phone = phones(language="ru", dark=True)
    phone.start("pinochle", [HOSTILE, LONG[1]], rules={"pack": 64})
    phone.check_page()
    phone.tap("Карта за картой")
    play(phone, "7S", "8D", "AD")
    expect(phone.page.locator(".top-line .title")).to_contain_text("Взятка 2 из 32")
    phone.settle()
    phone.page.set_viewport_size(SHORT_PHONE)
    for corner in ("AS", "7H"):
        expect(phone.page.locator(f"[data-card='{corner}']")).to_be_in_viewport(ratio=0.99)
    phone.check_page()
    phone.tap("Объявить выход")
    phone.tap(HOSTILE, within="Кто объявляет выход?")
    phone.save()
    # The dealer has the turned seven and the ace.
    phone.expect_totals(0, 21)
    expect(phone.page.locator(".sheet .pen-bad_tag")).to_have_text("Ложный выход")
    expect(phone.page.locator("img[src=x]")).to_have_count(0)
    phone.check_page()


def test_undoing_the_first_meld_leaves_the_turned_dix(phone):
    phone.start("pinochle", TWO)
    phone.tap("9 Hearts")
    lay(phone, 0, "marriage")
    phone.settle()
    phone.tap("Undo")
    phone.tap("Take back the last entry")
    phone.settle()
    assert recorded(phone) == [{"type": "deal", "dealer": 1, "turned": "9H"}]


def test_a_claim_fits_a_short_phone_and_asks_first_for_the_claimants_points(phones):
    phone = phones(size=SHORT_PHONE)
    phone.start("pinochle", TWO)
    phone.tap("Declare out")
    phone.tap("Boris", within="Who declares out?")
    phone.key_in(83)
    so_far = phone.page.get_by_role("group", name="Card points so far").locator("b")
    expect(so_far).to_have_text(["", "83"])
    expect(phone.page.locator("button.title")).to_be_in_viewport(ratio=0.99)
