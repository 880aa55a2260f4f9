import csv
import io
import uuid
from datetime import UTC, datetime

import pytest

from scorekeeper.games.models import Game
from scorekeeper.rules.registry import all_kinds
from tests.fixtures.api import event, hand, problem
from tests.leagues.league import NAMES, SEASON, League, answered, revise

ANNA_WINS = {"Anna": 1000, "Boris": 500, "Clara": 0}


def test_standings_are_stale_from_a_result_until_the_rebuild(league):
    game = league.start()
    game.record(*hand())
    assert not league.is_stale()
    game.record(event("finish"))
    assert league.is_stale()
    rows = [(r["place"], r["member"], r["points"], r["games"], r["wins"]) for r in league.rows()]
    assert rows == [
        (1, {"id": league.ids["Anna"], "name": "Anna"}, 3, 1, 1),
        (2, {"id": league.ids["Boris"], "name": "Boris"}, -1.5, 1, 0),
        (2, {"id": league.ids["Clara"], "name": "Clara"}, -1.5, 1, 0),
    ]


def test_a_corrected_reopened_or_purged_game_changes_the_table(league):
    game = league.play(ANNA_WINS)
    game.record(revise(game, [0, 500, 1000]))
    assert league.points() == {"Clara": 3, "Boris": 0, "Anna": -3}
    game.record(event("revision", of=game.read()["rows"][0]["id"], entries=[]))
    assert league.points() == {}
    other = league.play(ANNA_WINS)
    assert league.points() == {"Anna": 3, "Boris": 0, "Clara": -3}
    league.delete(other.path)
    assert league.points() == {}


@pytest.mark.parametrize("kind", all_kinds(), ids=lambda kind: kind.name)
def test_every_kind_has_seasons_nights_and_statistics(api, kind):
    league = League(api, kind=kind.name)
    game = league.scan(league.night("ABCDEFGH")["rounds"][0]["tables"][0])
    sides = len(game.read()["sides"])
    best = -100 if kind.house_rules().lowest_wins else 100
    game.record(event("final", totals=[best] + [0] * (sides - 1)))
    leader = league.rows()[0]
    record = league.get(f"{league.season}/standings/{leader['member']['id']}")
    assert leader["points"] == 3
    assert [each["code"] for each in record["statistics"]] == list(kind.statistics)


def test_a_game_opens_with_the_seasons_rules_and_a_retry_gives_the_same_one(api):
    league = League(api, rules={"bid_step": 10})
    body, key = {"members": league.members(NAMES)}, {"Idempotency-Key": str(uuid.uuid4())}
    first, again = (api.post(f"{league.season}/games", body, league.token, key) for _ in "12")
    assert first.json()["id"] == again.json()["id"]
    assert first.json()["rules"]["bid_step"] == 10
    assert tuple(player["name"] for player in first.json()["players"]) == NAMES


@pytest.mark.parametrize(
    ("settings", "field"),
    [
        ({"kind": "bridge"}, "kind"),
        ({"preset": "nope"}, "preset"),
        ({"rules": {"nope": 1}}, "rules.nope"),
        ({"ends": "2024-12-31"}, "ends"),
        ({"starts": "1.1.2025"}, "starts"),
        ({"points": {"4": [1, 0]}}, "points"),
        ({"points": {"four": [3, 2, 1, 0]}}, "points"),
        ({"attendance_points": float("nan")}, "attendance_points"),
        ({"best_games": 0}, "best_games"),
        ({"tie_breaks": ["luck"]}, "tie_breaks[0]"),
        ({"tie_breaks": ["wins", "wins"]}, "tie_breaks"),
        ({"table_sizes": [5]}, "table_sizes"),
        ({"pairs": [[str(uuid.uuid4()), str(uuid.uuid4())]]}, "pairs"),
    ],
)
def test_a_season_that_makes_no_sense_is_refused_by_its_field(league, settings, field):
    assert league.post(f"{league.club}/seasons", SEASON | settings, 400)["field"] == field
    assert len(league.get(f"{league.club}/seasons")["results"]) == 1


@pytest.mark.parametrize("zone", ["Mars/Olympus", "", "../etc", "Europe"])
def test_a_club_needs_a_real_time_zone(league, zone):
    assert league.post("/clubs", {"name": "Club", "time_zone": zone}, 400)["field"] == "time_zone"


@pytest.mark.parametrize("names", ["", "A", "ABA", "ABCDE"])
def test_a_game_needs_a_table_of_different_members(league, names):
    refusal = league.post(f"{league.season}/games", {"members": league.members(names)}, 400)
    assert refusal["field"] == "members"
    assert not Game.objects.exists()


def test_practice_and_games_outside_the_season_are_kept_and_not_counted(league):
    league.play(ANNA_WINS, practice=True)
    early = league.play(ANNA_WINS, played_on="2024-12-31")
    assert league.points() == {}
    games = league.get(f"{league.season}/games")["results"]
    assert [(game["counted"], game["reason"]) for game in games] == [
        (False, "practice"),
        (False, "before_season"),
    ]
    league.patch(f"{league.season}/games/{early.id}", {"played_on": "2025-01-01"})
    assert league.points()["Anna"] == 3


def test_a_game_is_dated_by_the_clubs_calendar(league):
    league.play(ANNA_WINS)
    Game.objects.update(created_at=datetime(2024, 12, 31, 22, tzinfo=UTC))
    assert league.points() == {}
    league.patch(league.club, {"time_zone": "Europe/Moscow"})
    assert league.points()["Anna"] == 3


def test_a_row_opens_into_the_points_behind_it(api):
    league = League(api, points={"3": [4, 2, 0.5]}, attendance_points=0.25, best_games=1)
    league.scan(league.night(NAMES[:3])["rounds"][0]["tables"][0])
    league.play({"Anna": 0, "Boris": 500, "Clara": 1000})
    won = league.start()
    won.record(*hand(), event("finish"))
    penalty = {"member": league.ids["Anna"], "points": 1, "reason": "Late"}
    penalty = league.post(f"{league.season}/penalties", penalty)
    assert league.points()["Anna"] == 4 + 0.25 - 1
    record = league.get(f"{league.season}/standings/{league.ids['Anna']}")
    assert [(game["points"], game["counted"]) for game in record["games"]] == [
        (0.5, False),
        (4, True),
    ]
    assert [(each["points"], each["reason"]) for each in record["penalties"]] == [(-1, "Late")]
    assert [(each["above"], each["below"]) for each in record["head_to_head"]] == [(1, 1), (1, 1)]
    assert {each["code"]: each["count"] for each in record["statistics"]}["contract_made"] == 1
    league.delete(f"{league.season}/penalties/{penalty['id']}")
    assert league.points()["Anna"] == 4.25


def test_a_disputed_game_counts_as_provisional(league):
    game = league.play(ANNA_WINS)
    dispute = event("dispute", row=game.read()["rows"][0]["id"], note="Misread")
    game.record(dispute, role="viewer")
    assert [row["provisional"] for row in league.rows()] == [True] * 3
    game.record(event("decision", dispute=dispute["id"], outcome="upheld"))
    assert [row["provisional"] for row in league.rows()] == [False] * 3


def test_a_leader_who_forfeits_is_last_in_the_league_too(league):
    game = league.start()
    game.record(event("carry_over", totals=[500, 100, 300]), event("forfeit", seat=0))
    assert league.points() == {"Clara": 3, "Boris": 0, "Anna": -3}


def test_members_follow_a_swap_of_seats(league):
    game = league.play(ANNA_WINS)
    game.record(event("swap_seats", seats=[0, 2]))
    assert league.points() == {"Clara": 3, "Boris": 0, "Anna": -3}


def test_the_starter_takes_the_place_unless_an_organiser_decides_otherwise(league):
    game = league.start()
    placed = f"{league.season}/games/{game.id}"
    league.post(f"{placed}/substitutes", {"seat": 0, "member": league.member("Boris")}, 400)
    league.post(f"{placed}/substitutes", {"seat": 3, "member": league.member("Dmitri")}, 400)
    sides = league.post(f"{placed}/substitutes", {"seat": 0, "member": league.ids["Dmitri"]})[
        "sides"
    ]
    game.head = game.read()["head"]
    assert game.record(*hand(), event("finish"))["players"][0]["name"] == "Dmitri"
    assert league.points() == {"Anna": 3, "Boris": -1.5, "Clara": -1.5}
    league.patch(placed, {"credited": [sides[0]["players"][1]["player"]]})
    assert league.points() == {"Dmitri": 3, "Boris": -1.5, "Clara": -1.5}


def test_fixed_pairs_are_ranked_as_one(api):
    league = League(api, kind="canasta")
    anna, boris, clara, dmitri = league.members(NAMES)
    league.patch(league.season, {"pairs": [[anna, clara], [boris, dmitri]]})
    league.post(f"{league.season}/games", {"members": [anna, clara, boris, dmitri]}, 400)
    league.start(NAMES).record(event("final", totals=[100, 5000]))
    assert league.points() == {"Boris + Dmitri": 3, "Anna + Clara": -3}
    assert league.get(f"/members/{anna}")["seasons"][0]["row"]["place"] == 2


def test_a_match_ends_early_on_two_wins_and_scores_as_one_game(api):
    league = League(api, kind="joker", by_matches=True)
    match = league.post(f"{league.season}/matches", {"members": league.members(NAMES)})
    path = f"/matches/{match['id']}"
    for points in ({}, {"Anna": 3, "Boris": 1, "Clara": -2, "Dmitri": -2}):
        game = league.follow(league.post(f"{path}/games"))
        assert league.post(f"{path}/games")["id"] == game.id
        game.record(event("final", totals=[400, 300, 200, 100]))
        assert league.points() == points
    assert league.get(path)["decided"]
    assert problem(league.call("POST", f"{path}/games")) == (409, "conflict")


def test_in_a_level_match_only_the_leaders_play_on(api):
    league = League(api, kind="joker", by_matches=True)
    night = league.night(NAMES[:3])
    game = league.scan(night["rounds"][0]["tables"][0])
    seated = [player["name"] for player in game.read()["players"]]
    path = f"/matches/{league.get(f'{league.season}/matches')['results'][0]['id']}"
    for totals in ([3, 2, 1], [1, 3, 2], [2, 1, 3], [3, 1, 3]):
        game.record(event("final", totals=totals))
        game = league.follow(league.post(f"{path}/games"))
    assert [player["name"] for player in game.read()["players"]] == [seated[0], seated[2]]


def test_names_in_the_csv_stay_text_and_numbers_stay_numbers(league):
    league.play({"=1+1": 1000, 'Борис, "Б"': 500, "@Clara": 0})
    league.rows()
    text = league.call("GET", f"{league.season}/standings.csv").content.decode("utf-8-sig")
    assert [row[:5] for row in csv.reader(io.StringIO(text))] == [
        ["Place", "Member", "Points", "Games", "Wins"],
        ["1", "'=1+1", "3", "1", "1"],
        ["2", 'Борис, "Б"', "0", "1", "0"],
        ["3", "'@Clara", "-3", "1", "0"],
    ]


def test_only_an_empty_season_can_be_deleted(league):
    game = league.play(ANNA_WINS)
    league.night(NAMES)
    league.rows()
    league.delete(league.season, 409)
    league.delete(game.path)
    league.delete(league.season)
    answered(league.call("GET", league.season), 404)
