"""Friends with no club: their record, sharing it, and becoming a club."""

import datetime as dt
import re
import uuid

import pytest
from django.apps import apps

from scorekeeper.games.models import Game
from scorekeeper.leagues.seasons import rebuilding
from scorekeeper.web.home import ZONE_COOKIE
from tests.fixtures.api import PlayedGame, event, hand, problem
from tests.leagues.friends import CLUB, Phone, erase, shown_on
from tests.leagues.league import answered


def test_the_record_has_wins_streaks_head_to_head_and_the_best_and_worst_games(phone):
    phone.play(Anna=1000, Boris=500, Clara=-120)
    phone.play(Anna=1010, Boris=300, Clara=400)
    phone.play(Clara=1005, Anna=900, Boris=0)
    phone.play(Anna=1020, Boris=700, Clara=700)
    phone.play(Anna=200, Boris=1000, Clara=100)
    game = phone.play(Anna=600, Boris=1001, Clara=50)
    record = phone.record(game)
    assert (record["name"], record["games"]) == ("Anna, Boris and Clara", 6)
    assert record["lead"] == phone.lead(game) == "Anna leads 3–2"
    assert [
        (each["name"], each["wins"], each["streak"], each["longest_streak"], each["form"])
        for each in record["players"]
    ] == [
        ("Anna", 3, 0, 2, [1, 2, 1, 2, 2]),
        ("Boris", 2, 2, 2, [3, 3, 2, 1, 1]),
        ("Clara", 1, 0, 1, [2, 1, 2, 3, 3]),
    ]
    assert [(*each["names"], *each["above"], each["level"]) for each in record["head_to_head"]] == [
        ("Anna", "Boris", 4, 2, 0),
        ("Anna", "Clara", 5, 1, 0),
        ("Boris", "Clara", 3, 2, 1),
    ]
    [notable] = record["notable"]
    best, worst = ([(g["names"], g["total"]) for g in notable[end]] for end in ("best", "worst"))
    assert best == [("Anna", 1020), ("Anna", 1010), ("Clara", 1005)]
    assert worst == [("Clara", -120), ("Boris", 0), ("Clara", 50)]


def test_the_record_sums_the_games_own_counts_of_finished_games(phone):
    for ending in ([event("finish")], [event("finish")], [event("abandon")], []):
        game = phone.start()
        game.record(*hand(card_points=(110, 10, 0), no_tricks=[2]), *ending)
    counts = {each["code"]: each["counts"] for each in phone.record(game)["counts"]}
    assert counts == {"contract_made": [2, 0, 0], "bolt": [0, 0, 2]}


def test_a_year_or_a_kind_can_be_chosen(phone):
    old = phone.play(Anna=0, Boris=1000)
    Game.objects.update(created_at=dt.datetime(2020, 5, 1, tzinfo=dt.UTC))
    phone.play(Anna=1000, Boris=0)
    game = phone.play("pinochle", Anna=1000, Boris=0)
    assert phone.wins(old) == [("Anna", 2), ("Boris", 1)]
    assert phone.record(old)["notable"] == []
    assert phone.wins(old, "?year=2020") == [("Boris", 1), ("Anna", 0)]
    assert phone.wins(old, "?kind=pinochle") == [("Anna", 1), ("Boris", 0)]
    assert (phone.lead(old), phone.lead(game)) == ("All square at 1–1", None)
    assert "No finished games" in phone.page(f"/circles/{old.id}?kind=pinochle&year=2020")
    for query in ("?year=0", "?year=x", "?kind=snap"):
        assert problem(phone.get(f"/circles/{old.id}{query}")) == (400, "malformed")
        assert "Anna leads 2–1" in phone.page(f"/circles/{old.id}{query}")


def test_a_year_begins_at_the_readers_midnight(phone):
    game = phone.play(Anna=1000, Boris=0)
    Game.objects.update(created_at=dt.datetime(2020, 12, 31, 22, tzinfo=dt.UTC))
    assert phone.record(game)["years"] == [2020]
    assert phone.record(game, "?time_zone=Asia/Tbilisi&year=2021")["games"] == 1
    assert problem(phone.get(f"/circles/{game.id}?time_zone=Mars")) == (400, "malformed")
    for zone, year in (("Asia/Tbilisi", 2021), ("undefined", 2020)):
        phone.client.cookies[ZONE_COOKIE] = zone
        assert f'href="?year={year}"' in phone.page(f"/circles/{game.id}")


def test_guests_neither_crowd_the_regulars_out_of_the_title_nor_break_their_tie(phone):
    phone.play(Anna=1000, Boris=1000, Clara=1000, Dmitri=1000)
    phone.play(Anna=1000, Boris=0, Clara=0, Eva=0)
    phone.play(Fyodor=0, Boris=1000, Clara=1000, Dmitri=1000)
    [circle] = phone.get("/circles").json()["results"]
    assert circle["name"] == "Boris, Clara, Anna, Dmitri and 2 others"
    assert circle["lead"] == "All square at 2–2"


def test_where_the_lowest_total_wins_it_is_also_the_best_game(phone):
    phone.play("score_pad", Anna=70, Boris=5)
    low = {"kind": "score_pad", "players": ["Anna", "Boris"], "rules": {"wins": "lowest"}}
    for totals in ([30, 90], [10, 100]):
        game = PlayedGame(phone, phone.post("/games/finished", low | {"totals": totals}).json())
    record = phone.record(game)
    assert (record["lead"], record["head_to_head"][0]["above"]) == ("Anna leads 3–0", [3, 0])
    assert [
        [[each["total"] for each in notable[end]] for end in ("best", "worst")]
        for notable in record["notable"]
    ] == [[[70], [5]], [[10, 30], [100, 90]]]
    phone.sign_up()
    club = answered(phone.post(f"/circles/{game.id}/club", CLUB), 201)
    seasons = phone.get(f"/clubs/{club['id']}/seasons").json()["results"]
    assert sorted(season["lowest_wins"] for season in seasons) == [False, True]


def test_partners_win_together_and_do_not_meet(phone):
    body = {"kind": "canasta", "players": ["Anna", "Boris", "Clara", "Dmitri"]}
    for totals in ([5000, 100], [5100, 200], [300, 5200]):
        game = PlayedGame(phone, phone.post("/games/finished", body | {"totals": totals}).json())
    record = phone.record(game)
    assert record["lead"] == "Anna and Clara lead 2–1"
    assert record["notable"][0]["best"][0]["names"] == "Boris + Dmitri"
    assert len(record["head_to_head"]) == 4


def test_a_circle_outlasts_an_absence_and_a_guest_and_is_no_other_table(phone):
    phone.play(Anna=1, Boris=2, Clara=3, Dmitri=4)
    phone.play(anna=1, Clara=2, Dmitri=3)
    phone.play(Anna=1, Boris=2, Clara=3, Eva=4)
    phone.play(Anna=1, Boris=2)
    phone.play(Anna=1, Boris=2, Mum=3, Dad=4)
    assert phone.circles() == [
        ("Anna, Boris, Mum and Dad", 1),
        ("Anna and Boris", 1),
        ("Anna, Clara, Boris, Dmitri and Eva", 3),
    ]


def test_two_spellings_are_joined_for_later_games_too_and_can_be_parted(phone):
    game = phone.play(Anna=1000, Boris=0)
    phone.play(Anya=1000, Boris=0)
    joined = answered(phone.post("/spellings", {"variant": "Anya", "name": "Anna"}), 201)
    phone.play(ANYA=1000, Boris=0)
    assert phone.wins(game) == [("Anna", 3), ("Boris", 0)]
    assert len(shown_on(phone.page("/games?q=anna"))) == 3
    assert problem(Phone().delete(f"/spellings/{joined['id']}"))[0] == 404
    answered(phone.delete(f"/spellings/{joined['id']}"), 204)
    assert phone.circles() == [("ANYA and Boris", 2), ("Anna and Boris", 1)]


@pytest.mark.parametrize(("variant", "status"), [("Boris", 409), ("anna", 400), ("Zoe", 400)])
def test_only_two_names_that_could_be_one_person_are_joined(phone, variant, status):
    phone.play(Anna=1000, Boris=0)
    assert problem(phone.post("/spellings", {"variant": variant, "name": "Anna"}))[0] == status


def test_namesakes_at_one_table_get_nobodys_wins(phone):
    body = {"kind": "thousand", "players": ["Sasha", "Sasha", "Boris"], "totals": [1000, 0, 5]}
    game = PlayedGame(phone, phone.post("/games/finished", body).json())
    assert phone.wins(game) == [("Boris", 0)]


def test_erased_names_and_deleted_games_leave_the_record_its_link_and_the_database(phone, api):
    first = phone.play(Anna=1000, Boris=0)
    second, third = phone.play(Anna=1000, Bobby=0), phone.play(Anna=0, Boris=1000)
    phone.post("/spellings", {"variant": "Bobby", "name": "Boris"})
    secret = phone.share(first)
    answered(phone.delete(first.path), 204)
    assert api.get("/circles/shared", secret).json()["lead"] == "All square at 1–1"
    for game in (second, third):
        erase(game, 1)
    shared = api.get("/circles/shared", secret).json()
    assert [(each["name"], each["wins"], each["games"]) for each in shared["players"]] == [
        ("Anna", 1, 2)
    ]
    pages = [phone.page(path) for path in ("/", "/games", f"/circles/{second.id}")]
    stored = [list(model._default_manager.values()) for model in apps.get_models()]
    assert not re.search("boris|bobby", repr([shared, pages, stored]), re.IGNORECASE)
    assert 'id="again"' not in pages[0]


def test_nobody_reads_a_record_without_access(phone, api):
    game, stranger = phone.play(Anna=1000, Boris=0), Phone()
    stranger.play(Anna=0, Boris=1000)
    stranger.sign_up()
    secret, circle = phone.share(game), f"/circles/{game.id}"
    for caller, token, status in ((stranger, None, 404), (api, None, 401), (api, secret, 404)):
        for path in (circle, f"{game.path}/lead", game.path):
            assert problem(caller.get(path, token))[0] == status
        assert problem(caller.post(f"{circle}/link", None, token))[0] == status
        assert problem(caller.delete(f"{circle}/link", token))[0] == status
    assert problem(stranger.post(f"{circle}/club", CLUB))[0] == 404
    assert stranger.client.get(circle).status_code == 404
    assert "Anna" not in api.client.get("/circles/shared").text
    for wrong in (None, secret[:-1], secret.partition(".")[0], game.tokens["owner"]):
        assert problem(api.get("/circles/shared", wrong))[0] == 404


def test_a_shared_record_grows_until_its_link_is_revoked(phone, api):
    game = phone.play(Anna=1000, Boris=0)
    phone.play(Xenia=1000, Yuri=0)
    secret = phone.share(game)
    assert phone.share(phone.play(Anna=1000, Boris=0)) == secret
    page = api.client.get("/circles/shared", headers={"Authorization": f"Bearer {secret}"}).text
    assert "Anna leads 2–0" in page
    assert not re.search("Xenia|/games/|data-api", page)
    answered(phone.delete(f"/circles/{game.id}/link"), 204)
    assert problem(api.get("/circles/shared", secret))[0] == 404
    assert phone.share(game) != secret


def test_a_watcher_has_a_record_but_passes_on_only_the_games_that_it_scored(phone, api):
    game, watcher = phone.play(Anna=1000, Boris=0), Phone()
    phone.play(Anna=1000, Boris=0)
    watcher.join(game, "viewer")
    assert watcher.record(game)["games"] == 1
    assert problem(watcher.post(f"/circles/{game.id}/link", None)) == (403, "forbidden")
    secret = watcher.share(watcher.play(Anna=0, Boris=1000))
    assert watcher.record(game)["games"] == 2
    assert api.get("/circles/shared", secret).json()["games"] == 1


@pytest.mark.parametrize("keep", [True, False])
def test_spellings_and_links_follow_a_phones_games(phone, api, keep):
    game, new = phone.play(Anna=1000, Boris=0), Phone()
    phone.play(Anya=1000, Boris=0)
    phone.post("/spellings", {"variant": "Anya", "name": "Anna"})
    secret = phone.share(game)
    move = answered(phone.post("/moves", {"keep": keep}), 201)
    assert new.post("/moves/take", {"secret": move["secret"]}).json() == {"games": 2}
    assert new.circles() == [("Anna and Boris", 2)]
    assert phone.circles() == new.circles() * keep
    assert api.get("/circles/shared", secret).json()["games"] == 2


def test_a_join_that_was_copied_twice_is_separated_at_once(phone):
    game, new = phone.play(Anna=1000, Boris=0, Clara=0), Phone()
    phone.play(Anya=1000, Boris=0, Clara=0)
    phone.post("/spellings", {"variant": "Anya", "name": "Anna"})
    for _again in range(2):
        new.post("/moves/take", {"secret": phone.post("/moves", {"keep": True}).json()["secret"]})
    [join] = new.get("/spellings").json()["results"]
    new.delete(f"/spellings/{join['id']}")
    assert ("Anya", 1) in new.wins(game)


def test_a_circle_becomes_a_club_with_its_games_in_one_step(phone):
    old = phone.play(Anna=0, Boris=1000, Clara=5)
    Game.objects.update(created_at=dt.datetime(2020, 5, 1, tzinfo=dt.UTC))
    phone.play(Anya=1000, Boris=0, Clara=5)
    erase(phone.play(Anna=1000, Boris=0, Guest=5), 2)
    phone.post("/spellings", {"variant": "Anya", "name": "Anna"})
    phone.join(Phone().play(Anna=0, Boris=0, Clara=1000), "scorer")
    path, key = f"/circles/{old.id}/club", {"Idempotency-Key": str(uuid.uuid4())}
    assert problem(phone.post(path, CLUB))[0] == 401
    phone.sign_up()
    assert problem(phone.post(path, CLUB | {"time_zone": "Mars"}))[0] == 400
    club = answered(phone.post(path, CLUB, headers=key), 201)
    assert phone.post(path, CLUB, headers=key).json() == club
    assert phone.get("/clubs").json()["results"] == [club]

    tables = []
    for season in phone.get(f"/clubs/{club['id']}/seasons").json()["results"]:
        rebuilding.rebuild(season["id"])
        rows = phone.get(f"/seasons/{season['id']}/standings").json()["rows"]
        tables.append({row["members"][0]["name"]: row["wins"] for row in rows})
        for game in phone.get(f"/seasons/{season['id']}/games").json()["results"]:
            phone.page(f"/clubs/seasons/{season['id']}/games/{game['id']}")
    assert tables == [{"Anna": 2, "Boris": 0, "Clara": 0}, {"Boris": 1, "Clara": 0, "Anna": 0}]
    # The game that another phone started was not this one's to give.
    assert phone.circles() == [("Anna, Boris and Clara", 1)]
    assert phone.get(f"{old.path}/lead").json() == {"text": None, "path": None}
    assert "now count in a club" in phone.get(f"/circles/{old.id}").json()["detail"]


def test_a_pad_that_was_played_both_ways_gives_two_seasons_with_their_own_names(phone):
    game = phone.play("score_pad", Anna=1, Boris=2)
    lowest = {"kind": "score_pad", "players": ["Anna", "Boris"], "rules": {"wins": "lowest"}}
    phone.post("/games/finished", lowest | {"totals": [1, 2]})
    phone.sign_up()
    club = phone.post(f"/circles/{game.id}/club", CLUB).json()
    seasons = phone.get(f"/clubs/{club['id']}/seasons").json()["results"]
    assert len({season["name"] for season in seasons}) == 2
