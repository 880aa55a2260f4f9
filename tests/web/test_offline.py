"""What a browser says of its connection, and what it keeps for when it has none."""

from playwright.sync_api import expect

from tests.fixtures.api import hand
from tests.web.thousand import scores, type_hand

_WIFI_OFF = """Object.defineProperty(Navigator.prototype, "onLine", {get: () => false})"""


def test_with_wifi_off_a_browser_on_the_servers_own_machine_keeps_score(phones):
    laptop = phones(secure=True)
    laptop.context.add_init_script(_WIFI_OFF)
    laptop.start()
    laptop.page.evaluate("dispatchEvent(new Event('offline'))")

    type_hand(laptop, "Anna", 100, Boris=5, Clara=5)
    expect(laptop.page.locator("#preview")).to_contain_text("+100")
    laptop.save()
    assert scores(laptop) == [[100, 5, 5]]

    # Only the stream can tell the page of a hand that did not come from its form.
    laptop.record(*hand(dealer=0))
    laptop.expect_totals(200, 15, 15)
    expect(laptop.page.locator("#connection")).to_be_hidden()
