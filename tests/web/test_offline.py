"""What a browser says of its connection, and what it keeps for when it has none."""

import re

import pytest
from playwright.sync_api import expect

from tests.fixtures.api import event, hand
from tests.fixtures.browser import SHORT_PHONE, STATIC
from tests.fixtures.programs import eventually
from tests.web.thousand import queue, scores, type_hand

_WIFI_OFF = """Object.defineProperty(Navigator.prototype, "onLine", {get: () => false})"""
_DELIVER_REMATCH = f"""async (id) => {{
  const {{deliver}} = await import({STATIC} + "web/js/starting.js");
  localStorage.setItem("scorekeeper:moved:first", JSON.stringify(id));
  const setup = {{kind: "thousand", players: ["Anna", "Boris", "Clara"]}};
  return deliver({{follows: "first", setup, seat: null, key: id}})
    .then(() => "became a game", (problem) => problem.passing ? "waits" : problem.message);
}}"""
_KEPT = r"""async () => {
  const version = (text) => text?.match(/\/static\/(\w+)\//)?.[1];
  const cache = await caches.open("scorekeeper");
  const text = async (path) => (await cache.match(path, {ignoreVary: true}))?.text();
  const files = (await cache.keys()).map((request) => version(request.url)).filter(Boolean);
  return {
    pages: [version(await text(location.pathname)), version(await text("/"))],
    files: [...new Set(files)].sort(),
  };
}"""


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


def test_a_phone_whose_stream_is_shed_still_scores_and_catches_up(phone):
    phone.allow("status of 503")
    phone.page.route("**/stream", lambda route: route.fulfill(status=503))
    phone.start()
    phone.record(*hand())
    phone.expect_totals(100, 10, 10)
    type_hand(phone, "Boris", 100, Clara=5, Anna=5)
    phone.save()
    phone.expect_totals(105, 110, 15)


def test_on_a_short_phone_notices_cover_no_key_and_are_read_on_the_sheet(phones):
    phone = phones(size=SHORT_PHONE)
    phone.start()
    phone.go_offline()
    queue(phone, "Anna", 100, Boris=5, Clara=5)
    type_hand(phone, "Boris", 100, Clara=5)
    waiting = phone.page.locator(".waiting")
    expect(waiting).to_contain_text("Waiting to be sent: 1")
    expect(phone.control("Clear")).to_be_in_viewport(ratio=1)
    expect(waiting).not_to_be_in_viewport()
    phone.tap("Sheet")
    expect(waiting).to_be_in_viewport(ratio=1)


def test_on_a_short_phone_a_correction_has_its_whole_keypad(phones):
    phone = phones(size=SHORT_PHONE)
    phone.start()
    row = phone.record(*hand())["rows"][0]["id"]
    phone.open(f"/games/{phone.game_id}/rows/{row}/correct")
    zero = phone.page.locator("#editor [data-key='0']").bounding_box()
    assert zero["y"] + zero["height"] <= phone.control("Preview the change").bounding_box()["y"]


def test_a_rematch_and_a_move_wait_for_the_hands_of_a_game_that_got_another_id(phone):
    game_id = phone.start()
    phone.allow("net::ERR_")
    phone.page.route("**/events", lambda route: route.abort())
    queue(phone, "Anna", 100, Boris=5, Clara=5)
    assert phone.page.evaluate(_DELIVER_REMATCH, game_id) == "waits"
    phone.open("/move")
    expect(phone.control("Thousand · Anna 0, Boris 0, Clara 0")).to_be_visible()


def upgrade(server, folder, change=""):
    """Starts the server again with one more static file, as a new release would."""
    (folder / "static").mkdir()
    (folder / "static" / "new.js").write_text("// New in this release.")
    (folder / "next_release.py").write_text(
        f"{change}\nfrom config.settings import *\nSTATICFILES_DIRS = [{str(folder / 'static')!r}]"
    )
    server.kill()
    settings = {"DJANGO_SETTINGS_MODULE": "next_release", "PYTHONPATH": str(folder)}
    server.installation.environment |= settings
    server.start()


def version_shown(phone):
    return phone.page.locator("link[rel=icon]").get_attribute("href").split("/")[2]


def wait_until_kept(phone, versions):
    """The open page and the home page are kept as they are now, beside these versions' files."""
    pages = [version_shown(phone)] * 2
    wanted = {"pages": pages, "files": sorted(versions)}
    eventually(lambda: phone.page.evaluate(_KEPT) == wanted, f"the cache to hold {wanted}")


def test_an_upgrade_costs_no_hand_and_no_kept_page_and_leaves_no_files_behind(
    phones, install, tmp_path
):
    server = install().serve()
    phone = phones(secure=True, server=server)
    earlier = phone.start()
    old = version_shown(phone)
    wait_until_kept(phone, [old])
    later = phone.start()
    wait_until_kept(phone, [old])

    phone.go_offline()
    queue(phone, "Anna", 100, Boris=5, Clara=5)
    upgrade(server, tmp_path)
    phone.go_online()
    phone.expect_totals(100, 5, 5)
    assert version_shown(phone) == old

    phone.open_game(later)
    new = version_shown(phone)
    assert new != old
    wait_until_kept(phone, [old, new])

    server.kill()
    lacking = []
    phone.page.on("requestfailed", lambda request: lacking.append(request.url))
    phone.open("/")
    assert version_shown(phone) == new
    phone.open(f"/games/{earlier}")
    assert version_shown(phone) == old
    queue(phone, "Boris", 100, Clara=5, Anna=5)
    assert [each for each in lacking if "/static/" in each] == []
    server.start()
    phone.open_game(earlier)
    assert scores(phone) == [[5, 100, 5]]
    wait_until_kept(phone, [new])


@pytest.mark.parametrize(("end", "mark"), [("abandon", "Abandoned"), ("finish", "Winner Anna")])
def test_an_old_copy_of_home_shows_a_games_card_as_the_server_would(phones, end, mark):
    phone = phones(secure=True)
    phone.start()
    wait_until_kept(phone, [version_shown(phone)])
    phone.record(*hand(), event(end))
    phone.go_offline()
    phone.open("/")
    own = phone.page.locator("[data-own] a")
    expect(own).to_contain_text(mark)
    drawn = own.inner_html()
    phone.go_online()
    phone.reload()
    served = phone.page.locator("[data-game]:not([data-own]) a").inner_html()
    time_and_spaces = re.compile(r"<time.*</time>|\s")
    assert time_and_spaces.sub("", drawn) == time_and_spaces.sub("", served)
