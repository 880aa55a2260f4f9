"""Joker with 54 cards, on Joker's form and sheet."""

from playwright.sync_api import expect

from tests.fixtures.browser import LAPTOP
from tests.rules.exact_bids.driver import trick
from tests.rules.table import event
from tests.web.kinds.scorer import (
    FOUR,
    LONG,
    lay,
    recorded,
    seed,
    stated,
    tap_numbers,
)
from tests.web.thousand import sees


def test_the_dealer_leads_and_only_the_first_of_two_jokers_is_called(phone):
    phone.start("joker54", FOUR[:3], rules={"sizes": [1]})
    phone.tap("Card by card")
    phone.tap("No trump")
    tap_numbers(phone, 1, 1, 0)
    expect(phone.page.locator(".slots .name")).to_have_text(["Clara", "Anna", "Boris"])
    lay(phone, "JK")
    expect(phone.page.get_by_role("group", name="How was the joker played?")).to_have_text(
        "HighLow"
    )
    phone.tap("Low")
    lay(phone, "2D JK")

    phone.expect_totals(-10, 10, 5)
    expect(phone.page.locator(".winner")).to_have_text("Boris")
    assert recorded(phone)[-1] == stated(trick("JK 2D JK", "low"))


def test_six_play_to_the_end_on_a_russian_phone_with_the_last_deal_offline(phones):
    phone = phones(language="ru")
    phone.start("joker54", (*LONG, *FOUR[:2]))
    seed(phone, event("carry_over", totals=[100, 0, 0, 0, 0, -120], hands_played=11))
    sees(phone, "Раздача 12 из 13 · 3 карты")
    tap_numbers(phone, 0, 2, 0, 0, 0, 2, 1, 2)
    phone.check_page()
    phone.save()
    phone.expect_totals(101, 20, 5, 5, 5, -140)

    phone.go_offline()
    tap_numbers(phone, 0, 0, 0, 0, 0, 1, 2)
    phone.tap(phone.page.locator("#save"))
    sees(phone, "Это была последняя раздача")
    phone.go_online()
    phone.expect_totals(91, 22, 10, 10, 10, -135)
    expect(phone.page.locator(".winner")).to_have_text(LONG[0])
    expect(phone.page.locator(".sheet tfoot td")).to_have_text(
        ["91", "22", "10", "10", "10", "−135"]
    )
    phone.check_page()

    phone.page.set_viewport_size(LAPTOP)
    phone.open(f"/games/{phone.game_id}/tv")
    expect(phone.page.locator(".sheet tfoot")).to_be_in_viewport(ratio=0.9)
    *_, seat = phone.page.locator(".standing li").all()
    assert seat.locator("b").bounding_box()["width"] < seat.bounding_box()["width"]
