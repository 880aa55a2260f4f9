"""Home, a game from paper and a circle's record, on a phone."""

import datetime as dt
import re
from zoneinfo import ZoneInfo

from playwright.sync_api import expect

from tests.fixtures.browser import SHORT_PHONE

FOUR = ["Anna", "Boris", "Clara", "Dmitri"]


def test_the_usual_game_starts_with_one_tap_on_the_first_screen(phones):
    phone = phones(size=SHORT_PHONE)
    for _ in range(3):
        phone.start("joker", FOUR, rules={"pairs": True})
    last = phone.game()
    phone.open("/")
    for part in (f"#in-play [data-game='{last['id']}']", "#again", "#new-game summary"):
        expect(phone.page.locator(part)).to_be_in_viewport(ratio=1)
    phone.bounce(phone.page.get_by_role("button", name="The same four again"))
    phone.page.wait_for_url("**/games/*")
    game = phone.game()
    assert ([each["name"] for each in game["players"]], game["rules"]) == (FOUR, last["rules"])
    assert len(phone.call("GET", "/games")["results"]) == 4


def test_a_mistyped_winner_and_date_are_mended_in_a_form_that_is_filled_in(phone):
    phone.open("/join")
    typed = {"kind": "joker", "players": FOUR, "rules": {"pairs": True}, "totals": [900, -200]}
    old = phone.call("POST", "/games/finished", typed | {"winners": [1], "waited": 3 * 86400})
    phone.open_game(old["id"])
    phone.tap("Correct the result or the date")
    expect(phone.page.get_by_label("Winner")).to_have_value("1")
    phone.page.get_by_label("Winner").select_option("")
    date = phone.page.get_by_label("Date")
    earlier = dt.date.fromisoformat(date.input_value()) - dt.timedelta(days=7)
    date.fill(str(earlier))
    phone.bounce("Save")
    expect(phone.page.locator(".ending h2")).to_have_text("Anna + Clara")
    game, [listed] = phone.game(), phone.call("GET", "/games")["results"]
    assert (game["kind"], game["rules"], game["totals"]) == ("joker", old["rules"], [900, -200])
    age = dt.datetime.now(dt.UTC) - dt.datetime.fromisoformat(listed["updated_at"])
    assert round(age / dt.timedelta(days=1)) == 10


def test_a_watcher_follows_a_corrected_date_which_holds_across_summer_time(phones):
    zone = ZoneInfo("America/New_York")
    phone, watcher = phones(timezone_id=zone.key), phones()
    watcher.allow("status of 404")
    now = dt.datetime.now(zone)
    late = (now - dt.timedelta(days=2)).replace(hour=23, minute=30)
    other = next(
        day
        for day in (late - dt.timedelta(days=days) for days in (120, 180, 240))
        if day.utcoffset() != late.utcoffset()
    )
    phone.open("/join")
    typed = {"kind": "thousand", "players": FOUR[:3], "totals": [1000, 1000, 5], "winners": [0, 2]}
    waited = int(now.timestamp() - late.timestamp())
    phone.open_game(phone.call("POST", "/games/finished", typed | {"waited": waited})["id"])
    watcher.join(phone.link())
    phone.tap("Correct the result or the date")
    phone.page.get_by_label("Date").fill(str(other.date()))
    phone.tap("Save")
    expect(phone.page.locator(".ending h2")).to_be_visible()

    [listed] = phone.call("GET", "/games")["results"]
    stored = dt.datetime.fromisoformat(listed["updated_at"])
    assert abs(stored.timestamp() - other.timestamp()) < 15 * 60
    assert phone.game()["winners"] == [0, 2]
    watcher.page.wait_for_url(f"**/games/{listed['id']}**")


def test_the_paper_form_gives_no_total_to_other_players_and_hides_nothing_under_save(phones):
    phone = phones(size=SHORT_PHONE)
    phone.open("/paper")
    kind, seats, way, winner = (
        phone.page.locator(f"[name={name}]") for name in ("kind", "seats", "way", "winners")
    )
    totals = phone.page.locator("[name^=totals]")
    kind.select_option("joker")
    expect(seats).to_have_value("4")
    for side, total in enumerate(["100", "200", "900", "300"]):
        totals.nth(side).fill(total)
    seats.select_option("3")
    kind.select_option("joker54")
    assert [each.input_value() for each in totals.all()] == ["100", "200", "900"]

    for game in ("pinochle", "joker54"):
        kind.select_option(game)
    seats.select_option("4")
    assert [each.input_value() for each in totals.all()] == ["100", "200", "900", "300"]
    phone.page.get_by_placeholder("Player 4").fill("Dmitri")
    for game in ("pinochle", "joker54"):
        kind.select_option(game)
    expect(phone.page.get_by_placeholder("Player 4")).to_have_value("Dmitri")

    winner.select_option("1")
    kind.select_option("joker")
    way.select_option(label="In 2 teams")
    assert [each.input_value() for each in (*totals.all(), winner)] == ["", "", ""]
    phone.page.evaluate("scrollTo(0, 0)")
    date, save = (phone.page.locator(each).bounding_box() for each in ("[name=waited]", "#save"))
    assert date["y"] + date["height"] < save["y"]


def test_games_from_paper_make_a_record_that_is_shared_and_becomes_a_club(phones):
    phone, friend = phones(), phones()
    friend.allow("status of 404")
    phone.open("/")
    phone.tap("A finished game from paper")
    phone.page.get_by_label("Game", exact=False).first.select_option("canasta")
    for number, name in enumerate(FOUR, start=1):
        phone.page.get_by_label(f"Player {number}", exact=True).fill(name)
    for number, total in enumerate(["5020", "-300"], start=1):
        phone.page.get_by_label(f"Total {number}").fill(total)
    week_ago = dt.datetime.now().astimezone().date() - dt.timedelta(days=7)
    phone.page.get_by_label("Date").fill(str(week_ago))
    phone.check_page()
    phone.tap("Save")
    [listed] = phone.call("GET", "/games")["results"]
    assert dt.datetime.fromisoformat(listed["updated_at"]).astimezone().date() == week_ago
    assert (phone.game()["totals"], phone.game()["winners"]) == ([5020, -300], [0])
    again = {"kind": "canasta", "players": ["Anya", *FOUR[1:]], "totals": [5000, 0]}
    phone.call("POST", "/games/finished", again)

    phone.open("/")
    phone.tap(phone.page.get_by_role("link", name="Clara leads 2–1"))
    phone.tap(phone.page.get_by_text("Join two spellings"))
    phone.page.locator("[name=variant]").select_option("Anya")
    phone.page.locator("select[name=name]").select_option("Anna")
    phone.tap("Join the names")
    expect(phone.page.locator(".lead")).to_have_text("Anna and Clara lead 2–0")
    phone.tap(phone.page.get_by_text("Share this record"))
    phone.tap("Make a link")
    link = phone.page.locator("#link").input_value()
    phone.check_page()

    friend.open("/circles/shared#" + link.partition("#")[2])
    friend.tap("This year")
    expect(friend.control("This year")).to_have_attribute("aria-current", "page")
    friend.tap("All time")
    expect(friend.page.locator(".lead")).to_have_text("Anna and Clara lead 2–0")
    phone.tap("Revoke this link")
    phone.tap("Revoke this link")
    expect(phone.control("Make a link")).to_be_visible()
    friend.reload()
    expect(friend.page.locator("#opening")).to_contain_text("has been revoked")

    phone.tap(phone.page.get_by_text("Turn into a club"))
    phone.tap("Create an account")
    phone.page.get_by_label("Username").fill("fridays")
    phone.page.get_by_label("Password").fill("seven of hearts")
    phone.tap(phone.page.locator("form button.primary"))
    phone.page.get_by_label("Club name").fill("Fridays")
    phone.tap("Found the club")
    # In the first week of January the two games make two seasons.
    expect(phone.page.get_by_role("link", name=re.compile(r"Canasta \d{4}")).first).to_be_visible()
