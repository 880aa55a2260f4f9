import pytest
from playwright.sync_api import expect

from scorekeeper.rules.registry import KIND_NAMES
from tests.fixtures.api import event
from tests.rules.table import NAMES
from tests.web.audit.games import expect_preview, save_change, transcript

DEAL = {"type": "deal", "dealer": 1}
# By kind: how many players, a hand, the taps that mend it, and its totals afterwards.
CORRECTIONS = {
    "thousand": (
        3,
        [
            DEAL,
            {"type": "contract", "seat": 0, "points": 100},
            {"type": "result", "card_points": [110, 5, 5]},
        ],
        ["button.title", "role=button[name='110']"],
        (110, 5, 5),
    ),
    "joker": (
        4,
        transcript("joker")["rows"][0]["events"],
        ["role=button[name='Bid by Clara: 0']", ".pad button >> nth=1"],
        (-200, 100, -200, 50),
    ),
    "joker54": (
        3,
        transcript("joker54")["rows"][0]["events"],
        ["role=button[name='Bid by Clara: 2']", ".pad button >> nth=1"],
        (20, 5, -10),
    ),
    "banker": (
        3,
        transcript("banker")["rows"][0]["events"],
        [".number-field:has-text('Boris')", ".pad button >> nth=4"],
        (7, -4, -3),
    ),
    "canasta": (
        4,
        transcript("canasta")["rows"][0]["events"],
        ["role=button[name='Mixed: fewer']"],
        (1275 - 300, -320),
    ),
    "pinochle": (
        2,
        [DEAL | {"turned": "JH"}, {"type": "result", "card_points": [160, 90]}],
        [
            "role=button[name='Add before']",
            "role=button[name='Lay a meld']",
            "[data-meld=aces] button >> nth=0",
        ],
        (160 + 100, 90),
    ),
}


@pytest.mark.parametrize("kind", KIND_NAMES)
def test_a_hand_of_any_kind_is_corrected_in_its_own_form(phone, kind):
    players, entries, taps, totals = CORRECTIONS[kind]
    phone.open("/import")
    game = phone.call("POST", "/games", {"kind": kind, "players": NAMES[:players]})
    path, events = f"/games/{game['id']}", [event(each["type"], **each) for each in entries]
    phone.call("POST", f"{path}/events", {"after": game["head"]["id"], "events": events})
    phone.open(f"{path}/rows/{events[0]['id']}")
    phone.tap("Correct this row")
    expect(phone.page.locator("#editor [data-dealer]")).to_be_visible()
    expect(phone.control("Preview the change")).to_be_disabled()
    for selector in taps:
        phone.tap(phone.page.locator(selector))
    phone.tap("Preview the change")
    expect_preview(phone, *totals)
    save_change(phone, "Mistyped")
    phone.expect_totals(*totals)
