"""Games of Thousand to argue about, and the taps that many tests share."""

import json
from pathlib import Path

from playwright.sync_api import expect

from tests.fixtures.api import event, hand

# Anna leads and wins every trick. Boris throws a heart on the second spade, and then plays a spade.
_TRICKS = "AS QS 9S, 10S KH 9D, KS JS JD, AH QH 9H, 10H KD JH, AC QC 9C, 10C KC JC, AD 10D QD"


def hand_with_a_revoke():
    """It scores 100, 0 and 0. The revoke is at step 7, and step 8 proves it."""
    return [
        event("deal", dealer=2),
        event("bid", seat=0, points=100),
        event("pass", seat=1),
        event("pass", seat=2),
        event("contract", seat=0, points=100),
        *(event("trick", cards=trick.split()) for trick in _TRICKS.split(",")),
    ]


def two_hands():
    """They leave 110, 110 and 20."""
    return [*hand(), *hand(dealer=0, declarer=1, card_points=(10, 100, 10))]


def transcript(kind):
    return json.loads((Path(__file__).parents[2] / "rules" / kind / "transcript.json").read_text())


def open_row(phone, number, page=""):
    game = phone.game()
    phone.open(f"/games/{game['id']}/rows/{game['rows'][number - 1]['id']}{page}")


def choose_on_sheet(phone, number, item):
    """Tap a row on the table's page, and one of the things that can be done with it."""
    row = phone.game()["rows"][number - 1]["id"]
    if phone.control("Sheet").is_visible():
        phone.tap("Sheet")
    phone.tap(phone.page.locator(f".sheet [data-row='{row}']").first)
    phone.tap(item)


def expect_preview(phone, *totals):
    shown = [str(total).replace("-", "−") for total in totals]
    expect(phone.page.locator("[data-new-total]")).to_have_text(shown)


def save_change(phone, reason=None):
    """Saving leads to the sheet."""
    if reason:
        phone.front().get_by_label("Reason").fill(reason)
    phone.tap("Save the change")
    phone.settle()


def append(phone, *events, **batch):
    """Record events from a page that does not follow the game."""
    batch = {"after": phone.game()["head"]["id"], "events": list(events), **batch}
    return phone.call("POST", f"/games/{phone.game_id}/events", batch)
