"""A club outlives a season. Among three, the places earn +3, 0 and −3; between two, +3 and −3."""

import uuid
from datetime import timedelta

import pytest
from django.utils import timezone

from scorekeeper.leagues import staleness, tasks
from scorekeeper.leagues.clubs import all_time
from scorekeeper.leagues.models import AllTimeBuild
from tests.fixtures.api import event
from tests.leagues.league import NAMES, League, answered, revise

ANNA_WINS = {"Anna": 1000, "Boris": 500, "Clara": 0}
BORIS_WINS = {"Anna": 0, "Boris": 1010, "Clara": 100}
PAIRS = (("Anna", "Clara"), ("Boris", "Dmitri"))


def by_name(rows, *fields):
    return {row["member"]["name"]: tuple(row[each] for each in fields) for row in rows}


def close(league):
    league.patch(league.season, {"closed": True})


def adjust(league, route, name, points):
    body = {"member": league.member(name), "points": points, "reason": "Because"}
    return league.post(f"{league.season}/{route}", body)


def play_pairs(league, names, totals):
    league.start(names).record(event("final", totals=totals))


def refusal(answer, status):
    return answered(answer, status)["field"]


# A copy


def test_a_copy_takes_every_setting_that_is_not_given(league):
    pairs = [league.members(pair) for pair in PAIRS]
    settings = {"kind": "canasta", "points": {"2": [5, 1]}, "attendance_points": 0.5}
    settings |= {"best_games": 8, "min_games": 2, "tie_breaks": ["games"], "table_sizes": [4]}
    settings |= {"pairs": pairs, "by_matches": True, "rank_by": "wins", "rules": {"target": 3000}}
    league.open_season(**settings)
    original = league.get(league.season)
    close(league)
    own = {"name": "Next", "starts": "2026-01-01", "min_games": 0, "best_games": None}

    copy = league.post(f"{league.club}/seasons", {"copy": league.season_id, **own})

    assert copy == original | own | {"id": copy["id"]}


def test_a_copy_follows_the_merges_that_a_closed_season_did_not(league):
    pairs = [league.members(pair) for pair in PAIRS]
    league.open_season(kind="canasta", pairs=pairs)
    close(league)
    league.post(f"/members/{league.member('Anna')}/merge", {"into": league.member("Anya")}, 200)
    league.post(f"/members/{league.member('Boris')}/merge", {"into": league.member("Clara")}, 200)

    copy = league.post(f"{league.club}/seasons", {"copy": league.season_id, "name": "Next"})

    assert copy["pairs"] == [league.members(["Anya", "Clara"])]


def test_only_a_copy_of_the_clubs_own_season_stands_in_for_missing_fields(league, rival):
    for body, field in (
        ({"copy": rival.season_id}, "copy"),
        ({"copy": league.season_id, "kind": "joker"}, "copy"),
        ({"copy": league.season_id, "ends": "2020-01-01"}, "ends"),
        ({"kind": "joker", "ends": "2026-01-01"}, "starts"),
    ):
        answer = league.call("POST", f"{league.club}/seasons", {"name": "Next"} | body)
        assert refusal(answer, 400) == field


# Bonuses, and moving a game


def test_a_bonus_adds_points_and_is_no_penalty(league):
    league.play(ANNA_WINS)
    bonus, penalty = (
        adjust(league, "bonuses", "Boris", 2.5),
        adjust(league, "penalties", "Boris", 1),
    )

    assert (league.points()["Boris"], bonus["points"]) == (1.5, 2.5)
    assert league.get(f"{league.season}/bonuses")["results"] == [bonus]
    assert league.get(f"{league.season}/penalties")["results"] == [penalty]
    record = league.get(f"{league.season}/standings/{league.member('Boris')}")
    assert sorted(each["points"] for each in record["penalties"]) == [-1, 2.5]
    league.delete(f"{league.season}/penalties/{bonus['id']}", 404)
    league.delete(f"{league.season}/bonuses/{bonus['id']}")
    assert league.points()["Boris"] == -1


def test_a_moved_game_counts_in_its_new_season_only(league):
    game, old = league.play(ANNA_WINS), league.season
    league.rows()
    league.open_season(points={"3": [2, 1, 0]})

    moved = league.patch(f"{old}/games/{game.id}", {"season": league.season_id})

    assert moved["season"] == league.season_id
    assert league.get(f"{old}/standings")["stale"]
    assert by_name(league.all_time()["rows"], "games")["Anna"] == (1,)
    assert league.get(f"{old}/standings")["rows"] == []
    game.record(revise(game, [0, 500, 1000]))
    assert league.points() == {"Clara": 2, "Boris": 1, "Anna": 0}


def test_a_game_leaves_only_a_closed_night_and_keeps_its_date(league):
    night, old = league.night(NAMES[:3]), league.season
    game = league.scan(night["rounds"][0]["tables"][0])
    game.record(event("final", totals=[1000, 500, 0]))
    league.open_season()
    path, move = f"{old}/games/{game.id}", {"season": league.season_id}

    assert refusal(league.call("PATCH", path, move), 409) == "season"
    league.patch(f"/nights/{night['id']}", {"closed": True})
    moved = league.patch(path, move)

    assert (moved["date"], moved["night"], moved["round"]) == (night["date"], None, None)


def test_a_game_moves_only_to_an_open_season_of_its_club_and_kind(league, rival):
    path = f"{league.season}/games/{league.play(ANNA_WINS).id}"
    match = league.post(f"{league.season}/matches", {"members": league.members(NAMES[:2])})
    due = league.post(f"/matches/{match['id']}/games")
    in_match = f"{league.season}/games/{due['id']}"

    def move(path, season_id):
        return league.call("PATCH", path, {"season": season_id}).status_code

    assert move(path, rival.season_id) == 400
    league.open_season(kind="joker")
    assert move(path, league.season_id) == 400
    league.open_season()
    assert move(in_match, league.season_id) == 409
    close(league)
    assert move(path, league.season_id) == 409
    assert league.get(path)["counted"]


# Movement and form


def test_movement_is_against_the_table_before_the_last_day(league):
    league.patch(league.season, {"best_games": 2})
    league.play(ANNA_WINS, played_on="2025-02-01")
    assert {row["movement"] for row in league.rows()} == {None}
    for _ in range(2):
        league.play({"Anna": 0, "Clara": 1000, "Dmitri": 500}, played_on="2025-02-08")

    # Clara's best two make 6. The others have 0, and of them only Anna has a win.
    rows = by_name(league.rows(), "place", "movement", "form")
    assert rows["Clara"] == (1, 2, [3, 1, 1])
    assert rows["Anna"] == (2, -1, [1, 3, 3])
    assert rows["Dmitri"][1:] == (None, [2, 2])


# The all-time table


def test_seasons_add_up_under_their_own_rules(league):
    league.patch(league.season, {"best_games": 1, "attendance_points": 0.5})
    night = league.night(["Anna", "Boris"], table_size=2)
    league.scan(night["rounds"][0]["tables"][0]).record(event("final", totals=[7, 7]))
    league.play(ANNA_WINS)
    league.play(ANNA_WINS, practice=True)
    adjust(league, "penalties", "Anna", 1)
    close(league)
    league.open_season(points={"3": [10, 5, 1]})
    answered(league.upload("date,Anna,Boris,Clara\n2025-02-01,0,1010,100"), 201)
    adjust(league, "bonuses", "Clara", 2)
    league.open_season(kind="joker")

    assert by_name(league.all_time()["rows"], "place", "points", "games", "wins") == {
        "Boris": (1, 0.5 + 10, 3, 2),
        "Clara": (2, -3 + 5 + 2, 2, 0),
        "Anna": (3, 3 + 0.5 - 1 + 1, 3, 2),
    }
    assert league.all_time("joker")["rows"] == []


def test_the_rating_carries_on_as_if_there_were_one_long_season(league, rival):
    games = [("2025-02-01", ANNA_WINS), ("2025-03-01", BORIS_WINS), ("2025-04-01", BORIS_WINS)]
    for date, totals in games:
        rival.play(totals, played_on=date)
    # The past is often entered last.
    for date, totals in reversed(games):
        league.open_season(starts=date, ends=date)
        league.play(totals, played_on=date)

    table, fields = league.all_time(), ("place", "points", "games", "wins", "rating", "form")
    assert by_name(table["rows"], *fields) == by_name(rival.rows(), *fields)
    assert table.keys() >= league.get(f"{league.season}/standings").keys()
    assert table["rows"][0].keys() == league.rows()[0].keys()


def test_merged_members_are_one_while_a_closed_season_keeps_its_standings(league):
    league.member("Visitor", guest=True)
    league.play({"Anya": 1000, "Boris": 500, "Visitor": 0})
    closed_rows, closed = league.rows(), league.season
    close(league)
    league.open_season()
    league.play(ANNA_WINS)
    league.all_time()

    league.post(f"/members/{league.member('Anya')}/merge", {"into": league.member("Anna")}, 200)
    league.patch(f"/members/{league.member('Visitor')}", {"guest": False})

    table = league.all_time()
    assert by_name(table["rows"], "points") == {"Anna": (6,), "Boris": (0,), "Clara": (-3,)}
    assert [each["name"] for each in table["champions"][0]["winners"]] == ["Anna"]
    assert league.get(f"{closed}/standings")["rows"] == closed_rows
    career = league.get(f"/members/{league.member('Anya')}/career")
    assert (career["name"], len(career["seasons"])) == ("Anna", 2)
    assert [(each["row"]["wins"], len(each["titles"])) for each in career["kinds"]] == [(2, 1)]


def test_each_partner_gets_what_the_pair_got_and_a_penalty_counts_once(api):
    league = League(api, kind="canasta")
    league.patch(league.season, {"pairs": [league.members(pair) for pair in PAIRS]})
    play_pairs(league, NAMES, [5000, 100])
    # Elena has no fixed partner, so she has a row with each.
    play_pairs(league, ["Anna", "Elena", "Clara", "Fyodor"], [5000, 100])
    play_pairs(league, ["Boris", "Elena", "Dmitri", "Gleb"], [100, 5000])
    adjust(league, "penalties", "Elena", 1)
    close(league)

    table = league.all_time("canasta")

    points = {name: points for name, (points,) in by_name(table["rows"], "points").items()}
    assert points == {
        "Anna": 6,
        "Clara": 6,
        "Gleb": 2,
        "Elena": -1,
        "Fyodor": -4,
        "Boris": -6,
        "Dmitri": -6,
    }
    assert [each["name"] for each in table["champions"][0]["winners"]] == ["Anna + Clara"]


def test_a_match_counts_once_and_its_games_set_the_records(league):
    league.patch(league.season, {"by_matches": True})
    match = league.post(f"{league.season}/matches", {"members": league.members(NAMES[:2])})
    for totals in ([1000, 0], [1005, 900]):
        game = league.follow(league.post(f"/matches/{match['id']}/games"))
        game.record(event("final", totals=totals))

    table = league.all_time()

    assert by_name(table["rows"], "points", "games") == {"Anna": (3, 1), "Boris": (-3, 1)}
    assert by_name(table["rows"], "rating") == by_name(league.rows(), "rating")
    assert table["records"][0]["value"] == 1005


def test_champions_and_records(league):
    league.member("Visitor", guest=True)
    for year, games in enumerate(([ANNA_WINS], [ANNA_WINS, ANNA_WINS], [BORIS_WINS]), 2021):
        league.open_season(name=str(year), starts=f"{year}-01-01", ends=f"{year}-12-31")
        for totals in games:
            league.play(totals, played_on=f"{year}-06-01")
        if year < 2023:
            close(league)
    league.play({"Visitor": 2000, "Clara": 1010}, played_on="2023-07-01")

    table = league.all_time()

    won = [(each["season_name"], each["winners"][0]["name"]) for each in table["champions"]]
    assert won == [("2022", "Anna"), ("2021", "Anna")]
    assert {
        each["code"]: (each["value"], *(one["member"]["name"] for one in each["holders"]))
        for each in table["records"]
    } == {
        "highest_total": (1010, "Boris", "Clara"),
        "widest_win": (910, "Boris"),
        "winning_streak": (3, "Anna"),
        "season_points": (6, "Anna"),
        "season_wins": (2, "Anna"),
        "titles": (2, "Anna"),
    }


@pytest.mark.parametrize("change", ["result", "close", "merge"])
def test_it_is_stale_from_the_change_until_a_sweep_has_had_it_built(league, monkeypatch, change):
    path = f"{league.club}/kinds/thousand/standings"
    league.play(ANNA_WINS)
    if change == "merge":
        close(league)
    league.all_time()
    etag = {"If-None-Match": league.call("GET", path)["ETag"]}
    assert league.api.call("GET", path, None, league.token, etag).status_code == 304
    AllTimeBuild.objects.update(rests_until=None)
    monkeypatch.setattr(all_time.rebuilding, "PAUSE", timedelta())

    if change == "merge":
        league.post(f"/members/{league.member('Anna')}/merge", {"into": league.member("A")}, 200)
    elif change == "close":
        close(league)
    else:
        league.play(ANNA_WINS)

    assert answered(league.api.call("GET", path, None, league.token, etag), 200)["stale"]
    for asking in (tasks, staleness):
        monkeypatch.setattr(asking, "queue", lambda name, *ids: getattr(tasks, name)(*ids))
    tasks.sweep()
    table = league.get(path)
    first = table["rows"][0]
    assert (table["stale"], first["member"]["name"], first["games"], len(table["champions"])) == {
        "result": (False, "Anna", 2, 0),
        "close": (False, "Anna", 1, 1),
        "merge": (False, "A", 1, 1),
    }[change]


def test_it_waits_for_its_seasons_and_rests_between_builds(league):
    league.play(ANNA_WINS)
    league.rows()
    build = AllTimeBuild.objects.get().id
    league.play(ANNA_WINS)
    assert not all_time.rebuild_if_due(build)
    league.rows()
    AllTimeBuild.objects.update(rests_until=timezone.now() + all_time.LONGEST_REST)
    assert not all_time.rebuild_if_due(build)
    AllTimeBuild.objects.update(rests_until=timezone.now())
    assert [all_time.rebuild_if_due(build) for _ in range(2)] == [True, False]


def test_a_kind_never_played_has_an_empty_table_and_an_unknown_one_none(league):
    assert league.get(f"{league.club}/kinds/joker/standings")["rows"] == []
    answered(league.call("GET", f"{league.club}/kinds/{uuid.uuid4()}/standings"), 404)
