from playwright.sync_api import expect

from tests.fixtures.api import entries, event, hand
from tests.web.audit.games import hand_with_a_revoke

HOSTILE = "<img src=x onerror=alert(1)>"
NAMES = [HOSTILE, "Щ" * 60, "Константин Константинопольский", '"><script>alert(2)</script>{name}']


def test_every_page_is_accessible_fits_a_phone_and_keeps_hostile_names_as_text(phones):
    """In Russian, whose words are longer, and in the dark."""
    phone = phones(language="ru", dark=True)
    page, path = phone.page, f"/games/{phone.start(players=NAMES)}"
    phone.call("POST", f"{path}/access", {"name": HOSTILE})
    played = hand_with_a_revoke()
    played[0]["dealer"], row = 3, played[0]["id"]
    mistyped = hand(3, 0, 100, (100, 10, 10, 0), talon_points=0)
    mistyped[0]["id"] = row
    head = phone.record(
        *mistyped,
        event("revision", of=row, entries=entries(played), note=HOSTILE),
        event("dispute", row=row, note=HOSTILE + "Ы" * 200),
        event("substitute", seat=2, name=HOSTILE + "2", from_row=row),
        event("finish"),
        acknowledge=["revoke", "talon_unknown"],
    )["head"]
    phone.record(event("confirmation", seat=0, seen_seq=head["seq"], seen_hash=head["hash"]))

    def check():
        expect(page.locator("main img, dialog img, main script:not([type])")).to_have_count(0)
        phone.check_page()

    check()
    for each in ("disputes", "players", "history", "history/5", "record?receipt=1", "erase"):
        phone.open(f"{path}/{each}")
        assert each.startswith("record") or HOSTILE in page.locator("main").inner_text()
        check()
    for each in ("correct?step=5", "insert"):
        phone.open(f"{path}/rows/{row}/{each}")
        expect(page.locator("#editor [data-dealer]")).to_be_visible()
        check()
    phone.open(f"{path}/rows/{row}#step-7")
    expect(page.locator(".frame:visible .played")).to_contain_text(HOSTILE)
    check()
    phone.tap("Вернуть версию 1")
    expect(page.locator(".consequences")).to_contain_text(HOSTILE)
    check()
    phone.open("/import")
    check()
