"""The banker's Joker from a phone."""

from playwright.sync_api import expect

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
from tests.web.thousand import from_menu, scores, sees


def test_stakes_are_remembered_so_that_a_later_hand_takes_two_taps(phone):
    phone.start("banker", FOUR[:3])
    tap_numbers(phone, 5, 3)
    phone.tap("Save the stakes")
    sees(phone, "Staked against the bank: 8")
    phone.tap("Card 1: Joker")
    phone.save()
    phone.expect_totals(-10, -6, 16)

    phone.taps = 0
    phone.tap("No match")
    phone.save()
    assert phone.taps == 2
    phone.expect_totals(-5, -3, 8)

    # The bank has passed to Anna, and Clara has never staked.
    expect(phone.page.locator("#save")).to_be_disabled()
    tap_numbers(phone, 0)
    phone.tap("Card by card")
    lay(phone, "2S 3S 4S 5S JK")
    # The fifth call is a jack, which a joker is not.
    sees(phone, "Card 6: 10")
    for _ in range(4):
        phone.tap("Take back a card")
    lay(phone, "JK KH")
    sees(phone, "Card 3: K")
    phone.check_page()
    phone.save()
    assert recorded(phone) == stated(
        [
            event("deal", dealer=0),
            event("bid", seat=1, points=3),
            event("result", cards=["2S", "JK", "KH"], match=3),
        ]
    )

    seed(phone, event("finish"))
    phone.expect_totals(-2, -6, 8)
    expect(phone.page.locator(".winner")).to_have_text("Clara")
    expect(phone.page.locator(".sheet th .cell > :nth-child(2):not(.flags)")).to_have_text(
        ["★ ×2", "miss", "✓ K"]
    )
    expect(phone.page.locator(".sheet .shaded small")).to_have_text(
        ["bank +16", "bank −8", "bank +3"]
    )


def test_offline_the_bank_stays_or_passes_and_stakes_are_still_remembered(phone):
    phone.start("banker", FOUR[:3], rules={"max_stake": 50})
    phone.go_offline()
    phone.tap("Other")
    phone.key_in(25)
    phone.tap("Done")
    tap_numbers(phone, 2)
    for call in ("Card 14: 2", "No match"):
        phone.tap(call)
        phone.tap("Save hand")
    tap_numbers(phone, 7)
    phone.tap("Card 2: A")
    phone.tap("Save hand")

    phone.go_online()
    phone.expect_totals(9, -2, -7)
    assert scores(phone) == [[-25, -2, 27], [25, 2, -27], [9, -2, -7]]
    assert phone.game()["findings"] == []
    from_menu(phone, "End the game early")
    phone.tap("The highest total wins")
    expect(phone.page.locator(".winner")).to_have_text("Anna")


def test_twelve_fit_a_russian_phone(phones):
    phone = phones(language="ru")
    phone.start("banker", (*LONG, *FOUR, "Ева", "Фёдор", "Гия", "Нино"))
    tap_numbers(phone, *range(11))
    phone.tap("Карта 1: Джокер")
    sees(phone, LONG[0])
    phone.check_page()
    phone.save()
    phone.expect_totals(*range(0, -22, -2), 110)

    seed(phone, event("finish"))
    expect(phone.page.locator(".sheet .shaded")).to_contain_text("банк +110")
    expect(phone.page.locator(".sheet .name").first).to_have_text(LONG[0])
    phone.check_page()
