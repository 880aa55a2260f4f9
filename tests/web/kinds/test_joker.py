"""Joker from a phone: bids and tricks, the paper sheet, and no connection."""

import re

from playwright.sync_api import expect

from tests.rules.exact_bids.driver import bid, result
from tests.rules.table import event
from tests.web.kinds.scorer import (
    FOUR,
    LONG,
    paper,
    seed,
    tap_numbers,
)
from tests.web.thousand import from_menu, scores, sees


def hand(dealer, size, bids, tricks, **deal):
    seats = [(dealer + turn + 1) % len(bids) for turn in range(len(bids))]
    opening = event("deal", dealer=dealer, size=size, **deal)
    return [opening, *(bid(seat, bids[seat]) for seat in seats), result(*tricks)]


def cells(phone, row):
    return phone.page.locator(f".sheet {row} td")


def test_an_ordinary_hand_takes_nine_taps_with_its_bids_shown_on_every_phone(phone, phones):
    phone.start("joker", FOUR)
    seed(phone, paper(8))
    watcher = phones()
    watcher.join(phone.link())

    tap_numbers(phone, 3, 0, 2)
    sees(phone, "The dealer may not bid 4")
    expect(phone.page.locator(".marked")).to_have_text("4")
    phone.check_page()
    tap_numbers(phone, 3)
    phone.tap("Save the bids")
    expect(watcher.page.locator(".standing .badge")).to_have_text(
        ["bid 3", "pass", "bid 2", "bid 3"]
    )
    sees(watcher, "Deal 9 of 24 · 9 cards")

    tap_numbers(phone, 3, 1, 0)
    expect(phone.control("Taken by Dmitri: 5")).to_be_visible()
    phone.save()
    assert phone.taps == 9
    watcher.expect_totals(200, 10, -200, 50)
    expect(cells(watcher, "tbody tr:last-child")).to_have_text(
        [
            re.compile(x)
            for x in (r"3\s+200", r"–\s+10\s+took 1", r"2\s+−200\s+khisht", r"3\s+50\s+took 5")
        ]
    )


def test_a_game_from_paper_ends_with_a_premium_and_erased_deals(phone):
    phone.start("joker", FOUR)
    from_menu(phone, "Take over from paper")
    phone.key_in(900)
    expect(phone.control("Save")).to_be_disabled()
    # Its label is long in other languages, so it has the whole line.
    widths = [phone.field(each).bounding_box()["width"] for each in ("Deals played", "Anna")]
    assert widths[0] > 2 * widths[1]
    phone.tap(phone.field("Deals played"))
    phone.key_in(20)
    phone.tap("Save")
    phone.settle()
    seed(
        phone,
        *hand(3, 9, (2, 3, 1, 1), (2, 3, 4, 0)),
        *hand(0, 9, (4, 1, 1, 1), (4, 2, 1, 2)),
        *hand(1, 9, (1, 1, 1, 1), (1, 2, 3, 3)),
    )
    # Clara deals, so Dmitri is first.
    tap_numbers(phone, 2, 0, 2, 2, 3, 0, 3)
    phone.save()

    # Anna: 900 + 150 + 250 + 100 + 50, and 250 again. The others lose 200, 100 and 30.
    phone.expect_totals(1700, 70, 100, -150)
    expect(phone.page.locator(".winner")).to_have_text("Anna")
    expect(phone.page.locator(".sheet .pen-ring")).to_contain_text(["250"])
    expect(phone.page.locator(".sheet del")).to_contain_text(["200", "100", "30"])
    expect(cells(phone, ".awards")).to_contain_text(["+250", "−200", "−100", "−30"])
    expect(cells(phone, ".subtotal")).to_have_text(["1700+800", "70+70", "100+100", "−150−150"])
    phone.check_page()


def test_a_forbidden_bid_is_mended_without_retyping_the_hand(phone):
    phone.start("joker", FOUR[:2])
    tap_numbers(phone, 1, 0, 1)
    phone.tap("Save hand")
    phone.tap("Fix it")
    phone.tap("Bid by Boris: 0")
    tap_numbers(phone, 1)
    phone.tap("Save")
    phone.expect_totals(100, -200)
    assert phone.game()["findings"] == []


def test_tricks_that_do_not_add_up_cannot_be_saved(phone):
    phone.start("joker", FOUR[:3])
    phone.tap("Cards each: 1")
    tap_numbers(phone, 2)
    tap_numbers(phone, 1, 1, 0, 2, 2)
    sees(phone, "That makes 4, not 3")
    expect(phone.page.locator("#save")).to_be_disabled()
    phone.tap("Taken by Boris: 2")
    tap_numbers(phone, 1)
    sees(phone, "dealt 3 cards each, but this deal is of 1")


def test_offline_the_deal_goes_round_and_the_hands_grow(phone):
    phone.start("joker", FOUR[:3])
    seed(phone, paper(6, (0, 0, 0)))
    phone.go_offline()
    tap_numbers(phone, 7, 0, 1)
    phone.tap("Save the bids")
    tap_numbers(phone, 7)
    phone.tap("Save hand")
    for size in (8, 9):
        expect(phone.control(f"Cards each: {size}")).to_be_visible()
        tap_numbers(phone, 1, 1, 1, 1, 1)
        phone.tap("Save hand")
    sees(phone, "Bid: Boris 1, Clara 1, Anna 1 · Took: Boris 1, Clara 1")

    phone.go_online()
    phone.expect_totals(860, 220, 0)
    assert scores(phone)[1:] == [[700, 50, -200], [60, 100, 100], [100, 70, 100]]
    assert phone.game()["findings"] == []


def test_pairs_with_long_and_hostile_names_fit_a_russian_phone(phones):
    phone = phones(language="ru", dark=True)
    phone.start("joker", LONG, rules={"pairs": True})
    seed(phone, paper(7, (1000, 500)))
    tap_numbers(phone, 2, 2, 0)
    sees(phone, "Сдающему нельзя 4")
    sees(phone, LONG[0])
    tap_numbers(phone, 1, 2, 5, 1)
    phone.check_page()
    phone.save()

    phone.expect_totals(1160, 350)
    phone.tap("Запись")
    partners_together = [LONG[seat] for seat in (0, 2, 1, 3)]
    expect(phone.page.locator(".sheet thead .name")).to_have_text(partners_together)
    expect(cells(phone, ".subtotal")).to_have_text(["1160+160", "350−150"])
    sees(phone, "хишт")
    phone.check_page()
