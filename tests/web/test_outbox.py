"""No hand is lost or doubled, whatever the network or another scorer does."""

from playwright.sync_api import expect

from tests.fixtures.api import event, hand
from tests.fixtures.browser import SHORT_PHONE
from tests.web.audit.games import append
from tests.web.kinds.scorer import lay
from tests.web.thousand import count, name_contract, play, queue, scores, sees, type_hand

_HIDE = """(hidden) => {
  Object.defineProperty(document, "hidden", {value: hidden, configurable: true});
  document.dispatchEvent(new Event("visibilitychange"));
}"""


def test_hands_entered_offline_wait_and_are_each_recorded_once(phone):
    phone.start()
    phone.record(*hand())
    phone.go_offline()
    name_contract(phone, "Boris", 100)
    phone.tap("Save the contract")
    phone.tap("Made")
    count(phone, Clara=5, Anna=5)
    phone.tap("Save hand")
    sees(phone, "Boris deals")
    queue(phone, "Clara", 110, Anna=5, Boris=5)
    queue(phone, "Anna", 120, "Conceded")
    phone.tap("Undo")
    phone.tap("Take back the whole hand")

    sees(phone, "Clara deals")
    sees(phone, "last confirmed totals")
    expect(phone.page.locator(".waiting li")).to_contain_text(
        ["Boris 100 · Made · Clara 5, Anna 5", "Clara 110"]
    )
    sees(phone, "Waiting to be sent: 2")
    phone.expect_totals(100, 10, 10)

    phone.go_online()
    phone.expect_totals(110, 115, 125)
    assert scores(phone) == [[100, 10, 10], [5, 100, 5], [5, 5, 110]]
    expect(phone.page.locator("#connection")).to_be_hidden()


def test_on_a_secure_origin_the_game_reloads_with_the_server_gone(phones, install):
    server = install().serve()
    phone = phones(secure=True, server=server)
    phone.start()
    play(phone, "Anna", 100, Boris=5, Clara=5)
    phone.page.wait_for_function("() => navigator.serviceWorker.controller")
    phone.page.evaluate(
        """async () => {
          const loaded = performance.getEntriesByType("resource").map((each) => each.name);
          for (const url of [location.href, ...loaded.filter((each) => each.includes("/static/"))])
            while (!(await caches.match(url, {ignoreVary: true})));
        }"""
    )
    phone.go_offline()
    server.kill()
    queue(phone, "Boris", 100, Clara=5, Anna=5)

    phone.page.reload()
    phone.expect_totals(100, 5, 5)
    sees(phone, "Waiting to be sent: 1")
    queue(phone, "Clara", 100, Anna=5, Boris=5)

    server.start()
    phone.go_online()
    phone.expect_totals(110, 110, 110)
    assert len(scores(phone)) == 3


def test_over_plain_http_an_offline_reload_loses_the_page_but_not_the_outbox_or_draft(phone):
    game_id = phone.start()
    assert phone.page.evaluate("isSecureContext") is False
    phone.go_offline()
    queue(phone, "Anna", 100, Boris=5, Clara=5)
    type_hand(phone, "Boris", 110, Clara=5)
    phone.page.close()

    phone.go_online()
    phone.page = phone.context.new_page()
    phone.open_game(game_id)
    phone.tap(phone.field("Anna"))
    phone.key_in(5)
    phone.save()
    assert scores(phone) == [[100, 5, 5], [5, 110, 5]]


def test_a_double_tap_on_save_records_one_hand(phone):
    phone.start()
    type_hand(phone, "Anna", 100, Boris=5, Clara=5)
    phone.bounce("Save hand")
    phone.settle()
    assert scores(phone) == [[100, 5, 5]]


def test_a_lost_reply_and_a_busy_server_are_retried_with_the_same_ids(phone, site):
    phone.start()
    phone.allow("net::ERR_|status of (503|429)")
    sent = []

    def flaky(route):
        request = route.request
        sent.append([event["id"] for event in request.post_data_json["events"]])
        if len(sent) == 1:
            headers = request.all_headers() | {"origin": site.url, "cookie": cookies}
            stored = route.fetch(url=request.url.replace(phone.origin, site.url), headers=headers)
            assert stored.status == 201
            return route.abort()
        return route.fulfill(status=503) if len(sent) == 2 else route.fallback()

    cookies = "; ".join(f"{each['name']}={each['value']}" for each in phone.context.cookies())
    phone.page.route("**/events", flaky)
    play(phone, "Anna", 100, Boris=5, Clara=5)
    assert sent == [sent[0]] * 3
    assert scores(phone) == [[100, 5, 5]]


def test_a_refused_hand_pauses_the_queue_and_reopens_for_editing(phone):
    phone.start()
    phone.go_offline()
    queue(phone, "Anna", 100, Boris=5, Clara=500)
    queue(phone, "Boris", 100, Clara=5, Anna=5)
    phone.go_online()
    sees(phone, "This was not saved")
    assert scores(phone) == []

    phone.tap("Fix it")
    expect(phone.field("Clara")).to_contain_text("500")
    # A wrong sum blames no one number, and Boris's is right.
    expect(phone.front().locator("[data-key='5']")).to_be_disabled()
    expect(phone.front().locator(".number-field[aria-current=true]")).to_have_count(0)
    sees(phone, "Tap what to change")
    phone.tap(phone.field("Clara"))
    phone.key_in(5)
    phone.tap("Save")
    phone.expect_totals(105, 105, 10)
    assert scores(phone) == [[100, 5, 5], [5, 100, 5]]


def test_a_mistyped_hand_that_was_undone_while_the_server_was_out_of_reach_is_gone(phone):
    phone.start()
    phone.allow("net::ERR_")
    phone.page.route("**/events", lambda route: route.abort())
    queue(phone, "Anna", 100, Boris=5, Clara=500)
    phone.tap("Undo")
    phone.tap("Take back the whole hand")
    queue(phone, "Anna", 100, Boris=5, Clara=5)
    phone.page.unroute("**/events")
    phone.settle()
    assert [row["scores"] for row in phone.game()["rows"]] == [[100, 5, 5]]


def test_a_refused_hand_is_typed_again_in_its_place(phone):
    phone.start()
    phone.go_offline()
    queue(phone, "Anna", 100, Boris=5, Clara=500)
    queue(phone, "Boris", 100, Clara=5, Anna=5)
    phone.go_online()
    phone.tap("Discard it")
    phone.tap("Enter this hand again")
    type_hand(phone, "Clara", 110, Anna=5, Boris=5)
    phone.tap("Save")
    phone.settle()
    assert scores(phone) == [[5, 5, 110], [5, 100, 5]]
    assert phone.game()["findings"] == []


def test_with_no_engine_each_undo_takes_one_more_trick(phone):
    phone.start()
    for control in ("Card by card", "Name the contract", "Anna", "100"):
        phone.tap(control)
    lay(phone, "AS 9S JS")
    phone.settle()
    phone.allow("net::ERR_")
    phone.page.route("**/api/**", lambda route: route.abort())
    lay(phone, "AH 9H JH AC 9C JC")
    for _trick in range(2):
        phone.tap("Undo")
        phone.tap("Take back the last entry")
    phone.page.unroute("**/api/**")
    phone.settle()
    assert phone.game()["open_hand"]["entries"][-1]["cards"] == ["AS", "9S", "JS"]


def test_a_new_house_rule_is_no_conflict_for_a_hand_that_is_half_typed(phone):
    game_id = phone.start()
    type_hand(phone, "Anna", 100, Boris=5, Clara=5)
    phone.open(f"/games/{game_id}/rules")
    append(phone, event("amend_rules", rules={"max_bid": 400}))
    phone.open_game(game_id)
    expect(phone.page.locator("#preview")).to_contain_text("+100")
    phone.save()
    assert scores(phone) == [[100, 5, 5]]


def test_hands_entered_before_the_game_was_ended_are_counted_before_its_end(phone, phones):
    phone.start()
    table = phones()
    table.join(phone.link("scorer"))
    table.go_offline()
    queue(table, "Anna", 100, Boris=5, Clara=5)
    queue(table, "Boris", 110, Clara=5, Anna=5)
    phone.record(event("finish"))
    table.go_online()
    sees(table, "The game has ended")
    expect(table.control("Keep both")).to_have_count(0)
    table.tap("Count it before the end")
    sees(table, "This was not saved")
    table.tap("Count it before the end")
    table.settle()
    assert (phone.game()["totals"], phone.game()["winners"]) == ([105, 115, 10], [1])


def test_a_revoked_phone_loses_its_form_is_told_why_and_keeps_its_hand(phone, phones):
    game_id = phone.start()
    link, other = phone.call("POST", f"/games/{game_id}/links", {"role": "scorer"}), phones()
    other.join(link["url"])
    other.go_offline()
    queue(other, "Anna", 100, Boris=5, Clara=5)
    phone.call("DELETE", f"/games/{game_id}/links/{link['id']}")
    other.allow("status of 404")
    other.go_online()
    sees(other, "no longer has access")
    expect(other.page.locator("#hand")).to_be_hidden()
    other.reload()
    sees(other, "Anna 100")

    other.join(phone.link("scorer"))
    assert scores(phone) == [[100, 5, 5]]


def test_an_early_trick_is_mended_without_retyping_those_after_it(phone):
    phone.start()
    phone.go_offline()
    for control in ("Card by card", "Name the contract", "Anna", "100"):
        phone.tap(control)

    # Boris throws a club on the spade, and then shows a spade.
    lay(phone, "AS 9C JS 10S 9S QS")
    phone.go_online()
    phone.tap("Fix it")
    sees(phone, "Tap what to change")
    phone.tap("Take back 9 Clubs")
    lay(phone, "KS")
    phone.tap("Save")
    phone.settle()
    game = phone.game()
    tricks = [entry["cards"] for entry in game["open_hand"]["entries"][2:]]
    assert tricks == [["AS", "KS", "JS"], ["10S", "9S", "QS"]]
    assert game["findings"] == []


def test_discarding_a_refused_trick_spares_those_that_waited_with_it(phone):
    phone.start()
    phone.go_offline()
    for control in ("Card by card", "Name the contract", "Anna", "100"):
        phone.tap(control)
    lay(phone, "AS 9C JS 10S 9S QS")
    phone.go_online()
    phone.tap("Discard it")
    phone.tap("Take back the last entry")
    phone.settle()
    assert phone.game()["open_hand"]["entries"][-1]["cards"] == ["AS", "9C", "JS"]


def test_a_slow_double_tap_on_a_refusals_choice_lays_no_card(phones):
    phone = phones(size=SHORT_PHONE)
    phone.start()
    for control in ("Card by card", "Name the contract", "Anna", "100"):
        phone.tap(control)
    lay(phone, "AS 9C JS 10S 9S QS")
    keep = phone.control("Keep it as played")
    spot = keep.bounding_box()
    phone.tap(keep)
    phone.settle()
    phone.page.evaluate("window.tapGap = 450")
    phone.page.touchscreen.tap(spot["x"] + spot["width"] / 2, spot["y"] + spot["height"] / 2)
    expect(phone.page.locator(".slots .blank")).to_have_count(3)


def test_a_hidden_tab_closes_its_stream_and_catches_up_on_waking(phone, phones):
    phone.start()
    watcher = phones()
    watcher.allow("status of 503")
    watcher.join(phone.link())
    with watcher.page.expect_event("requestfailed", lambda request: "/stream" in request.url):
        watcher.page.evaluate(_HIDE, True)
    phone.record(*hand())
    watcher.expect_totals(0, 0, 0)

    watcher.page.route("**/stream", lambda route: route.fulfill(status=503), times=1)
    watcher.page.evaluate(_HIDE, False)
    watcher.expect_totals(100, 10, 10)
    phone.record(*hand(dealer=0))
    watcher.expect_totals(200, 20, 20)
