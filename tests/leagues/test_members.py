import re

from scorekeeper.games import log
from tests.fixtures.api import event
from tests.games.test_erasure import whole_database
from tests.leagues.league import NAMES

ANNA_WINS = {"Anna": 1000, "Boris": 500, "Clara": 0}
ANYA_WINS = {"Anya": 1000, "Boris": 500, "Clara": 0}


def merge(league, name, into, status=200):
    return league.post(f"/members/{league.ids[name]}/merge", {"into": league.ids[into]}, status)


def test_a_new_name_shows_at_once(league):
    league.play(ANNA_WINS)
    league.rows()
    league.patch(f"/members/{league.ids['Anna']}", {"name": "Anna K."})
    assert league.get(f"{league.season}/standings")["rows"][0]["member"]["name"] == "Anna K."


def test_a_guest_takes_a_place_but_no_row_until_they_join(league):
    guest = league.member("Anna", guest=True)
    league.play(ANNA_WINS)
    assert league.points() == {"Boris": 0, "Clara": -3}
    league.patch(f"/members/{guest}", {"guest": False})
    assert league.points() == {"Anna": 3, "Boris": 0, "Clara": -3}


def test_merging_adds_up_games_nights_and_penalties(league):
    league.patch(league.season, {"attendance_points": 10})
    league.play(ANNA_WINS)
    league.play(ANYA_WINS)
    night = league.night(list(ANYA_WINS))
    league.post(f"/nights/{night['id']}/rounds/0/games")
    penalty = {"member": league.ids["Anya"], "points": 1, "reason": "Late"}
    league.post(f"{league.season}/penalties", penalty)
    merge(league, "Anya", "Anna")
    assert league.points() == {"Anna": 6 + 10 - 1, "Boris": 10, "Clara": 4}
    assert "Anna" in league.get(f"/nights/{night['id']}")["rounds"][0]["tables"][0]["names"]
    assert [each["name"] for each in league.get(f"{league.club}/members")["results"]] == [
        *NAMES[:3]
    ]
    league.post(f"{league.season}/games", {"members": league.members(ANYA_WINS)}, 400)


def test_a_closed_season_follows_a_merge_only_when_it_is_reopened(league):
    league.play(ANNA_WINS)
    league.play(ANYA_WINS)
    league.patch(league.season, {"closed": True})
    league.rows()
    merge(league, "Anya", "Anna")
    assert league.points() == {"Anna": 3, "Anya": 3, "Boris": 0, "Clara": -6}
    league.patch(league.season, {"closed": False})
    assert league.points() == {"Anna": 6, "Boris": 0, "Clara": -6}


def test_two_who_are_both_at_an_open_night_are_not_merged(league):
    league.night(NAMES)
    merge(league, "Anna", "Anna", 400)
    merge(league, "Anna", "Boris", 409)
    assert len(league.get(f"{league.club}/members")["results"]) == 4


def test_only_someone_with_no_part_in_a_season_can_be_removed(league):
    league.start()
    league.night(["Dmitri", "Anna", "Boris"])
    for name, status in (("Clara", 409), ("Dmitri", 409), ("Typo", 204)):
        league.delete(f"/members/{league.member(name)}", status)


def test_one_action_erases_a_member_from_the_club_and_from_every_game(league, monkeypatch):
    monkeypatch.setattr(log, "TURN_SECONDS", 0)
    league.upload("Date,Anna,Borya,Clara\n2025-03-01,500,1000,200\n")
    league.play({"Anna": 100, "Boris": 900, "Clara": 200})
    as_substitute = league.start(["Anna", "Dmitri", "Clara"])
    boris = league.member("Boris")
    league.post(f"{league.season}{as_substitute.path}/substitutes", {"seat": 1, "member": boris})
    as_substitute.head = as_substitute.read()["head"]
    as_substitute.record(event("deal", dealer=2, note="Borya came late"))
    [borya] = [
        m["id"] for m in league.get(f"{league.club}/members")["results"] if m["name"] == "Borya"
    ]
    league.post(f"/members/{borya}/merge", {"into": boris}, 200)
    penalty = {"member": league.member("Anna"), "points": 1, "reason": "Shouted at Boris"}
    league.post(f"{league.season}/penalties", penalty)
    league.patch(league.season, {"closed": True})
    points = [row["points"] for row in league.rows()]
    referee = league.appoint("referee", "rolf")
    assert league.api.post(f"/members/{boris}/erasure", None, referee).status_code == 403

    for _again in range(2):
        assert league.post(f"/members/{boris}/erasure", status=200)["name"] == "?"
    assert not re.search("boris|borya", whole_database(), re.IGNORECASE)
    assert [each["name"] for each in as_substitute.read()["players"]] == [
        "Anna",
        "(erased)",
        "Clara",
    ]
    assert [row["points"] for row in league.rows()] == points


def test_a_member_who_comes_back_to_their_seat_is_the_same_player(league):
    game = league.start()
    before = game.read()["players"]
    for name in ("Dmitri", "Boris"):
        body = {"seat": 1, "member": league.member(name)}
        league.post(f"{league.season}{game.path}/substitutes", body)
    assert game.read()["players"] == before
