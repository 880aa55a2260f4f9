"""What the tests of every game's form share: players, taps, and reading a hand back."""

import re
from uuid import uuid4

from tests.rules.table import event

TWO = ("Anna", "Boris")
HOSTILE = "<img src=x onerror=alert(1)>"
FOUR = ("Anna", "Boris", "Clara", "Dmitri")
LONG = (
    HOSTILE,
    "Александра Константиновна",
    "W" * 30,
    "Maximiliana Featherstone",
)


def seed(phone, *entries):
    phone.record(*({**entry, "id": str(uuid4())} for entry in entries))


def paper(hands_played, totals=(0, 0, 0, 0)):
    return event("carry_over", totals=totals, hands_played=hands_played)


def tap_numbers(phone, *numbers):
    """Each goes to the player who is due."""
    for number in numbers:
        phone.tap(phone.front().locator(".pad button").nth(number))


def lay(phone, cards):
    for card in cards.split():
        phone.tap(phone.front().locator(f"[data-card='{card}']"))


def turn_to(phone, side):
    phone.tap(
        phone.front()
        .get_by_role("group", name=re.compile("Whose cards|Чьи"))
        .locator("button")
        .nth(side)
    )


def stated(value):
    """Without ids, and without the fields that only repeat their defaults."""
    if isinstance(value, list | tuple):
        return [stated(each) for each in value]
    if not isinstance(value, dict):
        return value
    unsaid = {"id": value.get("id"), "match": ..., "concealed": False, "exchange": False}
    return {name: stated(each) for name, each in value.items() if each is not unsaid.get(name)}


def recorded(phone):
    row = phone.game()["rows"][-1]["id"]
    steps = phone.call("GET", f"/games/{phone.game_id}/rows/{row}")["steps"]
    return stated([step["entry"] for step in steps])
