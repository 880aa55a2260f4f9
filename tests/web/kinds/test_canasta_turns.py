"""Canasta turn by turn, for a table that wants the pile and the openings checked."""

from playwright.sync_api import expect

from tests.fixtures.api import event
from tests.web.kinds.scorer import FOUR, HOSTILE, LONG, TWO, recorded, turn_to


def cards(phone, rank, *chosen):
    phone.tap(rank)
    for card in chosen:
        phone.tap(phone.front().locator(f"[data-card='{card}']"))


def discard(phone, rank, card):
    phone.tap("Discard a card")
    cards(phone, rank, card)


def test_every_move_of_a_hand_is_recorded_and_its_melds_need_no_counting(phone):
    phone.start("canasta", FOUR)
    phone.tap("Record turn by turn")
    cards(phone, "9", "2S", "9H")
    phone.check_page()
    phone.save()
    pile = phone.page.locator(".pile")
    expect(pile).to_contain_text("In the pile: 2Frozen")

    phone.tap("Red three")
    phone.tap("3 Hearts")
    phone.tap("Draw from the stock")
    discard(phone, "A", "AS")
    expect(pile).to_contain_text("In the pile: 3")
    phone.tap("Take the pile")
    phone.tap("A Hearts")
    phone.tap("A Diamonds")
    phone.save()
    badges = phone.page.locator(".standing .badge")
    expect(badges).to_have_text(["Needs 50 to open", "Has opened"])
    phone.tap("Lay melds")
    cards(phone, "K", "KS", "KS", "KH", "KH", "KD", "KD", "KC", "JK")
    phone.tap("Take back a card")
    cards(phone, "A", "2S")
    phone.save()
    phone.tap("“May I go out?”")
    phone.tap("Partner says yes")
    discard(phone, "4", "4C")
    phone.settle()
    expect(phone.page.locator(".headline")).to_contain_text("Clara to move")

    phone.tap("Count the hand")
    phone.tap("Boris")
    # The count opens on what is still unknown, and a card adds to what was recorded.
    phone.key_in(45)
    phone.tap(phone.field("Melded"))
    phone.tap(phone.front().locator("[data-add='10']"))
    expect(phone.field("Melded")).to_contain_text("160")
    phone.tap("Take back a card")
    turn_to(phone, 0)
    phone.key_in(200)
    phone.save()
    # A red three without a meld; 500 + 100 + three aces, a two and seven kings - 45.
    phone.expect_totals(-300, 705)
    kings = ["KS", "KS", "KH", "KH", "KD", "KD", "KC"]
    assert recorded(phone)[:-1] == [
        {"type": "deal", "dealer": 3, "upcards": ["2S", "9H"]},
        {"type": "red_three", "seat": 0, "card": "3H"},
        {"type": "draw", "seat": 0},
        {"type": "discard", "seat": 0, "card": "AS"},
        {"type": "take_pile", "seat": 1, "using": ["AH", "AD"]},
        {"type": "meld", "seat": 1, "melds": [{"cards": kings}, {"cards": ["2S"], "rank": "A"}]},
        {"type": "ask_out", "seat": 1, "allowed": True},
        {"type": "discard", "seat": 1, "card": "4C"},
    ]


def test_turns_go_round_offline_and_a_quarrel_over_the_pile_is_settled(phone):
    phone.start("canasta", TWO)
    phone.record(event("deal", dealer=1, upcards=["5H"]))
    phone.go_offline()
    discard(phone, "3", "3S")
    expect(phone.control("Boris", within="Whose turn")).to_have_attribute("aria-pressed", "true")
    phone.tap("Take the pile")
    cards(phone, "3", "3C", "3C")
    phone.tap("Save taking the pile")
    phone.go_online()
    expect(phone.page.locator(".refusal")).to_contain_text("on top blocks it")


def test_sequences_and_wild_melds_are_laid_in_russian_without_the_pile(phones):
    phone = phones(language="ru")
    phone.start("canasta", [LONG[1], HOSTILE], rules={"sequences": True, "wild_canasta": True})
    phone.tap("Записывать каждый ход")
    phone.tap("Выкладки без сброса")
    phone.tap(HOSTILE, within="Чей ход")
    phone.tap("Выложить")
    cards(phone, "Дикая канаста", "JK", "2H", "2C")
    cards(phone, "Последовательность: Пики", "9S", "10S", "JS")
    phone.check_page()
    phone.save()
    assert recorded(phone)[-1]["melds"] == [
        {"cards": ["JK", "2H", "2C"]},
        {"cards": ["9S", "10S", "JS"], "suit": "S"},
    ]
    table = phone.page.get_by_role("group", name=f"На столе: {HOSTILE}")
    expect(table.get_by_role("img")).to_have_count(6)
    phone.check_page()
