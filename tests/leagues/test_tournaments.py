"""Results from paper, and a tournament in a day."""

import datetime as dt
import uuid

import pytest
from django.contrib.auth.models import User
from django.utils import timezone

from scorekeeper.leagues import tasks
from scorekeeper.leagues.models import Night, Season
from scorekeeper.leagues.nights import results
from tests.fixtures.api import event, problem
from tests.leagues.league import NAMES, League, revise


class Day:
    """A tournament of players A, B, C…, in which the earlier letter always does better."""

    def __init__(self, league, players=8, **settings):
        self.league, self.names = league, [chr(65 + one) for one in range(players)]
        self.body = {
            "name": "Spring Cup",
            "kind": "thousand",
            "date": "2025-04-05",
            "members": league.members(self.names),
            "rounds": 2,
            "table_size": 2,
            "rank_by": "total",
            **settings,
        }
        night = league.post(f"{league.club}/tournaments", self.body)
        self.path = f"/nights/{night['id']}"
        league.season_id, league.season = night["season"], f"/seasons/{night['season']}"

    def round(self, number):
        return self.league.get(self.path)["rounds"][number]

    def seated(self, number):
        return " ".join("".join(sorted(table["names"])) for table in self.round(number)["tables"])

    def slips(self, number, **totals):
        return [
            {
                "table": table["table"],
                "totals": [totals.get(one, 1000 - 10 * (ord(one) - 65)) for one in table["names"]],
            }
            for table in self.round(number)["tables"]
        ]

    def send(self, number, slips):
        return self.league.call("POST", f"{self.path}/rounds/{number}/results", {"tables": slips})

    def play(self, number, **totals):
        answer = self.send(number, self.slips(number, **totals))
        assert answer.status_code == 200, answer.content

    def games(self, number):
        return [table["game"] for table in self.round(number)["tables"]]

    def heads(self, number):
        return [self.league.get(f"/games/{game['id']}")["head"] for game in self.games(number)]


def pinned(league, *tables):
    """Pins that make the first round these tables."""
    return [
        {"member": league.member(name), "table": table, "round": 0}
        for table, names in enumerate(tables)
        for name in names
    ]


def order(rows):
    return "".join(row["member"]["name"] for row in rows)


def test_slips_begin_the_round_and_are_safe_to_send_twice(league):
    day = Day(league, 4, seating="apart")
    slips = [{"table": 0, "totals": [900, -40]}, {"table": 1, "totals": [7, 8], "winners": [0]}]
    assert day.send(0, slips).status_code == 200
    heads = day.heads(0)
    assert day.send(0, slips).status_code == 200
    assert day.heads(0) == heads
    sides = [[(side["total"], side["place"]) for side in game["sides"]] for game in day.games(0)]
    assert sides == [[(900, 1), (-40, 2)], [(7, 1), (8, 2)]]
    assert [row["score"] for row in league.rows()] == [900, 8, 7, -40]


@pytest.mark.parametrize(
    ("bad", "status", "field"),
    [
        ({"table": 1, "totals": [1]}, 400, "tables[1].totals"),
        ({"table": 1, "totals": [1, 2], "winners": [2]}, 400, "tables[1].winners"),
        ({"table": 2, "totals": [1, 2]}, 400, "tables[1].table"),
        ({"table": 0, "totals": [1, 2]}, 400, "tables[1].table"),
        ({"table": 1, "totals": [1, 2], "members": []}, 409, "tables[1].members"),
    ],
)
def test_one_bad_slip_stores_nothing_and_begins_nothing(league, bad, status, field):
    day = Day(league, 4)
    answer = day.send(0, [{"table": 0, "totals": [1, 2]}, bad])
    assert (answer.status_code, answer.json()["field"]) == (status, field)
    assert day.games(0) == [None, None]


def test_a_result_is_replaced_only_by_one_who_has_seen_it(league):
    day = Day(league, 2)
    day.send(0, [{"table": 0, "totals": [1, 2]}])
    correction = {"table": 0, "totals": [10, 2]}
    assert problem(day.send(0, [correction])) == (409, "conflict")
    assert day.send(0, [correction | {"replaces": [1, 2]}]).status_code == 200
    assert [side["total"] for side in day.games(0)[0]["sides"]] == [10, 2]


def test_a_slip_never_overwrites_hands_even_if_they_come_meanwhile(league, monkeypatch):
    day, judged = Day(league, 4), results.judged
    phone = league.scan(day.round(0)["tables"][1])

    def meanwhile(access, batch):
        if str(access.game.id) == phone.id:
            phone.record(event("carry_over", totals=[100, 50]))
        return judged(access, batch)

    monkeypatch.setattr(results, "judged", meanwhile)
    assert "Save them again" in day.send(0, day.slips(0)).json()["detail"]
    assert "Table 2 has hands" in day.send(0, day.slips(0)).json()["detail"]
    assert [game["status"] for game in day.games(0)] == ["playing", "playing"]


def test_slips_are_taken_after_time_was_called_and_redraw_the_next_round(league):
    day = Day(league, 4, pins=pinned(league, "AC", "BD"))
    league.post(f"{day.path}/rounds/0/games")
    league.post(f"{day.path}/rounds/0/finish", status=200)
    day.play(0)
    assert day.seated(1) == "AB CD"


def test_partners_share_a_total(api):
    league = League(api)
    day = Day(league, 4, kind="canasta", table_size=4)
    assert day.send(0, [{"table": 0, "totals": [5100, 300]}]).status_code == 200
    assert [row["score"] for row in league.rows()] == [5100, 5100, 300, 300]


def test_a_seasons_game_is_entered_by_its_totals(league):
    body, path = {"members": league.members(NAMES[:3])}, f"{league.season}/games"
    league.post(path, body | {"totals": [1, 2]}, 400)
    league.post(path, body | {"winners": [0]}, 400)
    assert league.get(path)["count"] == 0
    game = league.post(path, body | {"totals": [880, 990, 10], "winners": [0]})
    assert game["status"] == "finished"
    assert league.points() == {"Anna": 3, "Boris": 0, "Clara": -3}


def test_a_tournament_starts_once_and_whole_or_not_at_all(league):
    path, body = f"{league.club}/tournaments", Day(league, 4).body
    league.post(path, body | {"final": "knockout", "finalists": 3}, 400)
    league.post(path, body | {"final": "knockout", "finalists": 8}, 422)
    key = {"Idempotency-Key": str(uuid.uuid4())}
    first, again = (league.api.post(path, body, league.token, key).json() for _ in "12")
    assert first["id"] == again["id"]
    assert Season.objects.filter(name="Spring Cup").count() == Night.objects.count() == 2


def test_a_swiss_round_is_drawn_when_the_one_before_ends(league):
    day = Day(league, pins=pinned(league, "AE", "BF", "CG", "DH"))
    *first, last = day.slips(0)
    day.send(0, first)
    assert day.seated(1) == ""
    assert problem(league.call("POST", f"{day.path}/rounds/1/games")) == (409, "conflict")
    day.send(0, [last])
    assert day.seated(1) == "AB CD EF GH"


def test_the_worker_draws_after_phones_and_again_after_a_correction_until_play_begins(league):
    day = Day(league, 4, pins=pinned(league, "AC", "BD"))
    games = [league.scan(table) for table in day.round(0)["tables"]]
    for game, slip in zip(games, day.slips(0), strict=True):
        game.record(event("final", totals=slip["totals"]))
    tasks.rebuild_standings(league.season_id)
    assert day.seated(1) == "AB CD"
    games[0].record(revise(games[0], day.slips(0, A=0, C=2000)[0]["totals"]))
    tasks.rebuild_standings(league.season_id)
    assert day.seated(1) == "BC AD"
    league.post(f"{day.path}/rounds/1/games")
    games[0].record(revise(games[0], day.slips(0)[0]["totals"]))
    tasks.rebuild_standings(league.season_id)
    assert day.seated(1) == "BC AD"


def test_latecomers_join_the_next_swiss_round_with_no_score(league):
    day = Day(league, 4, pins=pinned(league, "AC", "BD"))
    day.play(0, C=-10, D=-20)
    league.patch(day.path, {"members": league.members("ABCDYZ")})
    assert day.seated(1) == "AB YZ CD"


def test_the_final_table_decides_a_tournament(league):
    day = Day(league, 6, table_size=3, final="table")
    day.play(0)
    day.play(1)
    assert (day.seated(2), day.round(2)["stage"]) == ("ABC", 1)
    day.play(2, A=1, B=2, C=3)
    assert order(league.rows()) == order(league.get(f"{day.path}/standings")["rows"]) == "CBADEF"
    assert problem(league.call("PATCH", day.path, {"rounds": 3})) == (409, "conflict")


def test_a_knockout_takes_the_winners_on_and_replaces_one_who_left(league):
    day = Day(league, 6, seating="apart", rounds=1, final="knockout", finalists=4)
    day.play(0)
    assert day.seated(1) == "AD BC"
    league.patch(day.path, {"members": league.members("ABCEF")})
    assert day.seated(1) == "AE BC"
    day.play(1, A=0)
    assert day.seated(2) == "BE"
    day.play(2, B=0)
    assert order(league.rows()) == "EBCADF"


def test_a_round_that_cannot_be_drawn_says_why_and_loses_no_result(league):
    apart = [league.members("AD"), league.members("BC")]
    day = Day(
        league,
        4,
        pins=[{"member": league.member(one), "table": 0, "round": 1} for one in "AD"],
        apart=apart,
    )
    day.play(0)
    day.play(0)
    assert [game["status"] for game in day.games(0)] == ["finished", "finished"]
    refusal = league.post(f"{day.path}/rounds/1/games", status=422)
    assert refusal["detail"] == "These players cannot be kept apart: A, D."


def test_fixed_pairs_go_to_the_final_together(league):
    pairs = [league.members(two) for two in ("AH", "BG", "CF", "DE")]
    day = Day(league, kind="canasta", table_size=4, rounds=1, pairs=pairs, final="table")
    totals = {"A": 10, "H": 10, "B": 40, "G": 40, "C": 20, "F": 20, "D": 30, "E": 30}
    day.send(0, [slip | {"totals": slip["totals"][:2]} for slip in day.slips(0, **totals)])
    [final] = day.round(1)["tables"]
    assert sorted(sorted(final["names"][side::2]) for side in (0, 1)) == [["B", "G"], ["D", "E"]]


def test_a_swiss_round_of_matches_waits_for_the_matches(league):
    day = Day(league, 4, pins=pinned(league, "AC", "BD"))
    league.patch(league.season, {"by_matches": True})
    day.play(0)
    assert day.seated(1) == ""
    league.post(f"{day.path}/rounds/0/finish", status=200)
    assert day.seated(1) == "AB CD"


def test_the_clock_starts_with_the_round_and_one_table_gets_extra_time(league, api):
    day = Day(league, 4, round_minutes=40)
    clock = f"{day.path}/rounds/0/clock"
    assert problem(league.call("POST", clock)) == (409, "conflict")
    assert league.get(f"{league.season}/clock")["clock"] is None
    league.post(f"{day.path}/rounds/0/games")
    league.patch(clock, {"table": 1, "extra_minutes": 7})
    phones = [league.scan(table) for table in day.round(0)["tables"]]

    def minutes(document):
        times = (document["clock"][name] for name in ("warns_at", "ends_at"))
        left = (dt.datetime.fromisoformat(each) - timezone.now() for each in times)
        return [each // dt.timedelta(minutes=1) + 1 for each in left]

    assert [minutes(phone.get("/clock").json()) for phone in phones] == [[35, 40], [42, 47]]
    shown = league.get(f"{league.season}/clock")
    assert (minutes(shown), shown["clock"]["extra"]) == (
        [35, 40],
        [{"table": 1, "extra_minutes": 7}],
    )

    league.post(f"{day.path}/rounds/0/finish", status=200)
    assert [game["status"] for game in day.games(0)] == ["abandoned", "playing"]
    assert phones[0].get("/clock").json()["clock"] is None
    league.patch(clock, {"table": 1, "extra_minutes": 0})
    league.post(f"{day.path}/rounds/0/finish", status=200)
    assert [game["status"] for game in day.games(0)] == ["abandoned", "abandoned"]


def test_a_round_that_is_taken_back_loses_its_clock(league):
    day = Day(league, 4, round_minutes=40)
    league.post(f"{day.path}/rounds/0/games")
    league.delete(f"{day.path}/rounds/0/games", 200)
    assert day.round(0)["clock"] is None


@pytest.mark.parametrize("settings", [{}, {"seating": "apart", "rounds": 1, "final": "table"}])
def test_a_draw_waits_for_the_slips_after_time_is_called_unless_staff_insist(league, settings):
    day = Day(league, 4, **settings)
    league.post(f"{day.path}/rounds/0/games")
    league.post(f"{day.path}/rounds/0/finish", status=200)
    day.send(0, day.slips(0)[:1])
    league.patch(day.path, {"seed": 1})
    assert day.seated(1) == ""
    league.post(f"{day.path}/rounds/1/games")
    assert day.round(1)["begun"]


def test_a_corrected_slip_says_when_it_has_changed_the_next_rounds_tables(league):
    day = Day(league, 4, pins=pinned(league, "AC", "BD"))
    first = day.slips(0)
    assert day.send(0, first).json()["notices"] == []
    second = day.slips(0, A=1001)[0] | {"replaces": first[0]["totals"]}
    assert day.send(0, [second]).json()["notices"] == []
    third = day.slips(0, A=0, C=2000)[0] | {"replaces": second["totals"]}
    assert day.send(0, [third]).json()["notices"] == [
        "Round 2 has been drawn again. Print its slips afresh."
    ]


def test_a_tournament_that_is_put_off_still_counts(league):
    day = Day(league, 2)
    league.patch(day.path, {"date": "2025-04-12"})
    day.play(0)
    assert order(league.rows()) == "AB"


def test_a_tournament_started_twice_asks_first(league):
    path, body = f"{league.club}/tournaments", Day(league, 2).body | {"refuse_duplicate": True}
    assert league.post(path, body, 409)["duplicate"] == str(Night.objects.get().id)
    league.post(path, body | {"name": "Evening Cup"})


def test_the_pages_point_out_a_table_with_no_result(league, client):
    day = Day(league, 4, rounds=1)
    client.force_login(User.objects.get())

    def warnings():
        tables, printed = (client.get(f"/clubs{day.path}{page}").text for page in ("", "/results"))
        return "These tables have no result" in tables, "not final yet" in printed

    league.post(f"{day.path}/rounds/0/games")
    league.post(f"{day.path}/rounds/0/finish", status=200)
    day.send(0, day.slips(0)[:1])
    assert warnings() == (True, True)
    day.play(0)
    assert warnings() == (False, False)


def test_a_nights_results_pay_a_substitute_for_coming_as_the_season_does(league):
    day = Day(league, 2, rank_by="points")
    league.patch(league.season, {"attendance_points": 10})
    game = league.scan(day.round(0)["tables"][0])
    body = {"seat": 0, "member": league.member("Z"), "takes_place": True}
    league.post(f"{league.season}/games/{game.id}/substitutes", body)
    league.follow(league.get(f"/games/{game.id}")).record(event("final", totals=[1000, 0]))
    for rows in (league.rows(), league.get(f"{day.path}/standings")["rows"]):
        assert [row["points"] for row in rows] == [13, 7]
