"""A table keeps score with the server stopped, and the server later agrees with all of it."""

import json

from playwright.sync_api import expect

from tests.fixtures.api import NAMES, Api, event, hand
from tests.fixtures.programs import eventually
from tests.web.engine.table import (
    begin,
    stop,
    wait_for_engine,
    wait_until_kept,
    wait_until_sent,
    wake,
)
from tests.web.kinds.scorer import lay
from tests.web.thousand import count, declare, queue, scores, sees, type_hand

_NOTE_TOTALS = """window.totalsShown = new Set();
  new MutationObserver(() => {
    const totals = [...document.querySelectorAll("[data-total]")].map((each) => each.textContent);
    if (totals.length) totalsShown.add(totals.join(" "));
  }).observe(document, {subtree: true, childList: true, characterData: true})"""


def make_300(phone):
    for control in ("Anna", "Other"):
        phone.tap(control)
    phone.key_in(300)
    for control in ("Done", "Made"):
        phone.tap(control)
    declare(phone, "Hearts", "Diamonds", "Clubs")
    count(phone, Boris=5, Clara=5)
    phone.tap("Save hand")


def open_row(phone, number):
    phone.tap("Sheet")
    phone.tap(phone.page.locator(".sheet tbody th [data-row]").nth(number - 1))


def test_a_whole_game_is_played_from_a_cold_start_and_then_sent(phones, server):
    phone = phones(secure=True, server=server)
    phone.open("/")
    wait_until_kept(phone)
    stop(server, phone)

    begin(phone, "thousand", *NAMES)
    first = phone.game_id
    sees(phone, "Only on this phone")
    make_300(phone)
    phone.expect_totals(300, 5, 5)
    make_300(phone)
    phone.expect_totals(600, 10, 10)
    queue(phone, "Boris", 100, Clara=5, Anna=5)
    phone.expect_totals(605, 110, 15)
    phone.tap("Undo")
    phone.tap("Take back the whole hand")
    phone.expect_totals(600, 10, 10)

    phone.tap("To my games")
    for shown in ("Only on this phone", "600"):
        expect(phone.page.locator("#in-play")).to_contain_text(shown)
    phone.tap(phone.page.locator("#in-play a"))
    phone.reload()
    phone.expect_totals(600, 10, 10)
    make_300(phone)
    wait_for_engine(phone)
    phone.expect_totals(880, 15, 15)
    sees(phone, "Barrel 0/3")
    phone.check_page()

    open_row(phone, 1)
    sees(phone, "What was recorded")
    phone.tap("Correct this row")
    phone.tap(phone.field("Boris"))
    phone.key_in(15)
    phone.tap("Preview the change")
    phone.front().get_by_label("Reason").fill("Recounted")
    phone.tap("Save the change")
    phone.expect_totals(880, 25, 15)
    phone.tap("Hand")

    type_hand(phone, "Anna", 120, marriage="Spades", Boris=10, Clara=5)
    expect(phone.page.locator("#preview")).to_contain_text("+120")
    phone.tap("Save hand")
    phone.expect_totals(1000, 35, 20)
    expect(phone.page.locator(".ending h2")).to_contain_text("Anna")
    with phone.page.expect_download() as saving:
        phone.tap("Save to a file")
    exported = json.loads(saving.value.path().read_text())
    sheet = phone.page.locator(".sheet").inner_text()

    phone.tap("Rematch")
    phone.expect_totals(0, 0, 0)
    second = phone.game_id
    queue(phone, "Clara", 100, Anna=5, Boris=5)
    phone.expect_totals(5, 5, 100)
    phone.open("/games")
    sees(phone, "This page needs the server")
    phone.tap("To my games")
    phone.tap("Русский")
    sees(phone, "This page needs the server")

    server.start()
    # It first asks whether the file that it saved has been imported.
    phone.allow(f"status of 404 .*/games/{first}$")
    wait_until_sent(phone)
    phone.open_game(second)
    assert scores(phone) == [[5, 5, 100]]
    phone.open_game(first)
    game = phone.game()
    assert (game["totals"], game["winners"], game["rematch"]) == ([1000, 35, 20], [0], second)
    assert phone.page.locator(".sheet").inner_text() == sheet

    # The file is an export. It differs from the server's game only by its salts and its times.
    assert exported["totals"] == game["totals"]
    assert Api(server).post("/imports", exported).status_code == 409


def test_over_plain_http_an_open_page_finds_a_revoke_and_undoes_trick_by_trick(phones, server):
    phone = phones(server=server)
    phone.start()
    phone.record(*hand())
    wait_for_engine(phone)
    phone.go_offline()
    # Undo names a row as the sheet does, though the server has not heard that it moved down.
    open_row(phone, 1)
    phone.tap("Correct this row")
    for control in ("Insert a forgotten hand before it", "Insert a ruling instead", "5", "Save"):
        phone.tap(control)
    phone.front().get_by_label("Reason").fill("Agreed")
    phone.tap("Save the change")
    phone.expect_totals(105, 10, 10)
    phone.tap("Undo")
    sees(phone, "Strike out row 2")
    for control in ("Close", "Hand", "Card by card", "Name the contract", "Anna", "100"):
        phone.tap(control)
    # Anna deals. Boris throws a club on her spade, and then shows a spade.
    lay(phone, "AH 9H JH AS 9C JS 10S 9S QS")
    sees(phone, "This is against the rules")
    sees(phone, "Boris")
    expect(phone.control("Try again")).to_have_count(0)
    phone.tap("Keep it as played")
    for _trick in range(2):
        phone.tap("Undo")
        phone.tap("Take back the last entry")
    for needs_the_server in ("History", "Русский"):
        phone.tap("Menu")
        phone.tap(needs_the_server)
        sees(phone, "That page needs a connection")

    phone.go_online()
    phone.settle()
    game = phone.game()
    assert [entry["cards"] for entry in game["open_hand"]["entries"][2:]] == [["AH", "9H", "JH"]]
    assert game["findings"] == []


def test_two_phones_that_both_scored_offline_settle_it_hand_by_hand(phones, server):
    anna, boris = phones(server=server), phones(server=server)
    anna.start()
    boris.join(anna.link("scorer"))
    for phone in (anna, boris):
        wait_for_engine(phone)
    stop(server, anna, boris)
    queue(anna, "Anna", 100, Boris=5, Clara=5)
    queue(boris, "Anna", 110, Boris=5, Clara=5)
    queue(boris, "Boris", 100, Clara=5, Anna=5)
    anna.expect_totals(100, 5, 5)
    boris.expect_totals(115, 105, 10)
    expect(boris.page.locator(".sheet th .unconfirmed")).to_have_count(2)

    boris.go_offline()
    server.start()
    wake(anna)
    anna.settle()
    boris.go_online()
    sees(boris, "Another phone got there first")
    boris.tap("Keep the sheet, discard mine")
    for phone in (anna, boris):
        phone.expect_totals(105, 105, 10)
    boris.settle()
    assert scores(anna) == [[100, 5, 5], [5, 100, 5]]
    expect(boris.page.locator(".unconfirmed")).to_have_count(0)


def test_a_game_that_another_page_sent_goes_on_with_no_connection(phones, server):
    phone = phones(secure=True, server=server)
    phone.open("/")
    wait_until_kept(phone)
    phone.go_offline()
    begin(phone, "thousand", *NAMES)
    path = f"/games/{phone.game_id}"
    expect(phone.page.locator(".language [name=next]")).to_have_value(path)
    phone.open("/")
    phone.go_online()
    wait_until_sent(phone)

    phone.go_offline()
    phone.open(path)
    wait_for_engine(phone)
    queue(phone, "Anna", 100, Boris=5, Clara=5)
    phone.expect_totals(100, 5, 5)


def test_a_game_whose_file_another_device_imported_stays_one_game(phones, server):
    phone = phones(secure=True, server=server)
    phone.allow("status of 40[49]")
    phone.open("/")
    wait_until_kept(phone)
    phone.go_offline()
    begin(phone, "thousand", *NAMES)
    queue(phone, "Anna", 100, Boris=5, Clara=5)
    phone.expect_totals(100, 5, 5)
    with phone.page.expect_download() as saving:
        phone.tap("Save to a file")
    api = Api(server)
    imported = api.post("/imports", saving.value.path().read_bytes()).json()
    queue(phone, "Boris", 100, Clara=5, Anna=5)

    phone.go_online()
    phone.tap("Another device has imported this game")
    sees(phone, "scan the code with this phone")
    invitation = f"/games/{imported['id']}/links", {"role": "scorer"}, imported["tokens"]["owner"]
    phone.join(api.post(*invitation).json()["url"])
    assert scores(phone) == [[100, 5, 5], [5, 100, 5]]
    assert [each["id"] for each in phone.call("GET", "/games")["results"]] == [imported["id"]]


def test_totals_never_go_back_for_a_reload_a_second_tab_or_a_new_house_rule(phones, server):
    phone, rival = phones(secure=True, server=server), phones(server=server)
    rival.start()
    phone.join(rival.link("scorer").replace(rival.origin, phone.origin))
    wait_for_engine(phone)
    phone.context.add_init_script(_NOTE_TOTALS)
    phone.allow("net::ERR_")
    phone.context.route("**/events", lambda route: route.abort())
    queue(phone, "Anna", 100, Boris=5, Clara=5)
    phone.expect_totals(100, 5, 5)
    phone.reload()
    wait_for_engine(phone)
    with phone.page.expect_response("**/games/*?with_sheet*"):
        rival.record(event("amend_rules", rules={"max_bid": 400}))
    expect(phone.page.locator("body[data-foresees]")).to_have_count(0)

    # Only the second tab reaches the server.
    first, phone.page = phone.page, phone.context.new_page()
    first.route("**/api/**", lambda route: route.abort())
    phone.context.unroute("**/events")
    wait_until_sent(phone)
    expect(first.locator("body[data-waiting='0'][data-foresees]")).to_be_attached()
    assert first.evaluate("[...totalsShown]") == ["100 5 5"]


def test_a_download_that_fails_is_tried_again_when_the_server_next_answers(phones, server):
    phone = phones(server=server)
    phone.allow("net::ERR_")
    phone.context.route("**/*.wasm", lambda route: route.abort())
    with phone.context.expect_event("requestfailed", lambda each: each.url.endswith(".wasm")):
        phone.start()
    phone.context.unroute("**/*.wasm")
    queue(phone, "Anna", 100, Boris=5, Clara=5)
    wait_for_engine(phone)


def test_a_watcher_is_not_sent_the_engine(phones, server):
    scorer, watcher = phones(server=server), phones(secure=True, server=server)
    scorer.start()
    watcher.join(scorer.link().replace(scorer.origin, watcher.origin))
    wait_until_kept(watcher, watcher.page.url)
    watcher.open("/")
    kept = "async () => (await (await caches.open('scorekeeper')).keys()).map(({url}) => url)"
    eventually(lambda: any("home.js" in each for each in watcher.page.evaluate(kept)), "home")
    assert [
        each for each in watcher.page.evaluate(kept) if each.startswith(f"{server.url}/engine/")
    ] == []
