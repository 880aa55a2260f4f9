"""What happens when another request lands between a request's checks and its lock, or its turns."""

import uuid
from contextlib import contextmanager

import pytest
from django.db import OperationalError, connection
from django.test.utils import CaptureQueriesContext

from scorekeeper.games import log
from scorekeeper.games.models import Game
from scorekeeper.leagues.models import Member, Night
from tests.fixtures.api import event, hand, problem
from tests.leagues.league import NAMES, League, answered

NINE = [f"Player {number}" for number in range(9)]


@pytest.fixture
def meanwhile(monkeypatch):
    """`with meanwhile(deed, after=2)` does the deed just before the block's third transaction.

    A turn is one table. The first transaction of work on a round only finds what there is to do.
    """
    monkeypatch.setattr(log, "TURN_SECONDS", 0)
    writing = log.writing

    @contextmanager
    def interleave(deed, after=0):
        depth, before_each = len(connection.atomic_blocks), [*[list] * after, deed]

        def hooked():
            if before_each and len(connection.atomic_blocks) == depth:
                before_each.pop(0)()
            return writing()

        with monkeypatch.context() as patch:
            patch.setattr(log, "writing", hooked)
            yield
        assert not before_each, "the deed was never done"

    return interleave


def crash():
    raise OperationalError("The database has gone.")


class Evening:
    """Two rounds at three tables. `round` is the path of the first."""

    def __init__(self, league):
        self.league, night = league, league.night(NINE, rounds=2, table_size=3)
        self.path, self.tables = f"/nights/{night['id']}", night["rounds"][0]["tables"]
        self.round = f"{self.path}/rounds/0"

    def games(self):
        return [table["game"] for table in self.league.get(self.path)["rounds"][0]["tables"]]

    def statuses(self):
        return [game and game["status"] for game in self.games()]


@pytest.fixture
def evening(league):
    return Evening(league)


@pytest.fixture
def begun(league, evening):
    league.post(f"{evening.round}/games")
    return evening


@pytest.mark.parametrize("by_matches", [False, True])
def test_a_beginning_that_was_cut_off_is_finished_by_asking_again(api, meanwhile, by_matches):
    evening = Evening(league := League(api, by_matches=by_matches))
    with meanwhile(crash, after=2):
        league.post(f"{evening.round}/games", status=503)
    assert evening.statuses() == ["playing", None, None]
    first = evening.games()[0]
    league.post(f"{evening.round}/games")
    assert (evening.statuses(), evening.games()[0]) == (["playing"] * 3, first)
    assert Game.objects.count() == 3
    assert len(league.get(f"{league.season}/matches")["results"]) == 3 * by_matches


def test_a_table_that_scans_while_its_round_begins_keeps_its_game(league, evening, meanwhile):
    with meanwhile(lambda: league.scan(evening.tables[2]).record(*hand()), after=2):
        league.post(f"{evening.round}/games")
    assert [game["sides"][0]["total"] for game in evening.games()] == [0, 0, 100]


def test_a_swap_while_the_round_begins_seats_the_right_people(league, evening, meanwhile):
    one, other = (evening.tables[at]["members"][0] for at in (0, 2))
    swap = {"members": [one, other]}
    with meanwhile(lambda: league.post(f"{evening.round}/swap", swap, 200), after=2):
        league.post(f"{evening.round}/games")
    first_seats = [game["sides"][0]["players"][0]["member"]["id"] for game in evening.games()]
    assert first_seats == [other, evening.tables[1]["members"][0], one]


def test_a_round_that_shrinks_just_before_it_begins_opens_what_is_left(league, evening, meanwhile):
    fewer = {"members": league.members(NINE[:6])}
    with meanwhile(lambda: league.patch(evening.path, fewer), after=1):
        league.post(f"{evening.round}/games")
    assert evening.statuses() == ["playing"] * 2


@pytest.mark.parametrize("closing", ["night", "season"])
def test_no_more_tables_open_once_the_night_has_closed(league, evening, meanwhile, closing):
    path = evening.path if closing == "night" else league.season
    with meanwhile(lambda: league.patch(path, {"closed": True}), after=2):
        assert problem(league.call("POST", f"{evening.round}/games")) == (409, "closed")
    assert evening.statuses() == ["playing", None, None]


def test_a_call_of_time_that_was_cut_off_is_finished_by_asking_again(league, begun, meanwhile):
    league.scan(begun.tables[0]).record(*hand())
    with meanwhile(crash, after=2):
        league.post(f"{begun.round}/finish", status=503)
    assert begun.statuses() == ["finished", "playing", "playing"]
    league.post(f"{begun.round}/finish", status=200)
    assert begun.statuses() == ["finished", "abandoned", "abandoned"]


@pytest.mark.parametrize(
    ("deed", "status"),
    [
        (lambda game: game.record(*hand()), "finished"),
        (lambda game: game.record(event("final", totals=[1000, 0, 0])), "finished"),
        (lambda game: answered(game.api.delete(game.path, game.tokens["organiser"]), 204), None),
    ],
    ids=["a hand", "the end", "a purge"],
)
def test_time_is_called_on_each_game_as_it_stands_by_then(league, begun, meanwhile, deed, status):
    game = league.scan(begun.tables[2])
    with meanwhile(lambda: deed(game), after=2):
        league.post(f"{begun.round}/finish", status=200)
    assert begun.statuses() == ["abandoned", "abandoned", status]


def test_taking_back_that_was_cut_off_is_finished_by_asking_again(league, begun, meanwhile):
    with meanwhile(crash, after=2):
        league.delete(f"{begun.round}/games", 503)
    assert begun.statuses() == [None, "playing", "playing"]
    league.delete(f"{begun.round}/games", 200)
    assert not Game.objects.exists()


@pytest.mark.parametrize(("after", "gone"), [(0, 0), (2, 1)])
def test_taking_back_stops_once_any_table_has_played(league, begun, meanwhile, after, gone):
    game = league.scan(begun.tables[2])
    with meanwhile(lambda: game.record(*hand()), after):
        league.delete(f"{begun.round}/games", 409)
    assert begun.statuses() == [None] * gone + ["playing"] * (3 - gone)
    assert game.read()["totals"] == [100, 10, 10]


def test_a_dismissed_referee_ends_no_more_games(league, begun, meanwhile):
    token = league.appoint("referee", "roman")
    staff = league.get(f"{league.club}/officials")["results"]
    [roman] = [each["id"] for each in staff if each["role"] == "referee"]
    with meanwhile(lambda: league.delete(f"{league.club}/officials/{roman}"), after=2):
        assert problem(league.api.post(f"{begun.round}/finish", None, token))[0] == 404
    assert begun.statuses() == ["abandoned", "playing", "playing"]


def test_an_organiser_who_is_made_a_referee_during_a_reseat_changes_nothing(
    league, evening, meanwhile
):
    token, before = league.appoint("organiser", "otto"), league.get(evening.path)
    staff = league.get(f"{league.club}/officials")["results"]
    [otto] = [each["id"] for each in staff if each["username"] == "otto"]
    with meanwhile(lambda: league.patch(f"{league.club}/officials/{otto}", {"role": "referee"})):
        assert problem(league.api.call("PATCH", evening.path, {"seed": 5}, token))[0] == 403
    assert league.get(evening.path) == before


@pytest.mark.parametrize("field", ["members", "pins", "apart"])
@pytest.mark.parametrize("fate", ["removed", "merged"])
def test_nobody_is_seated_who_went_during_the_search(league, evening, meanwhile, field, fate):
    before, first = league.get(evening.path), league.member(NINE[0])
    wanted = {"date": "2025-03-08", "rounds": 1, "members": before["members"]}
    for method, path in (("PATCH", evening.path), ("POST", f"{league.season}/nights")):
        late = league.member(f"Late for {method}")
        named = {
            "members": [*before["members"], late],
            "pins": [{"member": late, "table": 0}],
            "apart": [[late, first]],
        }

        def go(late=late):
            if fate == "removed":
                return league.delete(f"/members/{late}")
            return league.post(f"/members/{late}/merge", {"into": first}, 200)

        with meanwhile(go):
            refused = answered(league.call(method, path, wanted | {field: named[field]}), 400)
        assert (refused["field"], late in refused["detail"]) == (field, True)
    assert (league.get(evening.path), Night.objects.count()) == (before, 1)


@pytest.mark.parametrize(
    "deed",
    [
        lambda league, night: league.scan(night.tables[0]),
        lambda league, night: league.patch(night.path, {"members": league.members(NINE[:6])}),
        lambda league, night: league.patch(league.season, {"table_sizes": [4]}),
        lambda league, night: league.post(
            f"/members/{league.member(NINE[0])}/merge", {"into": league.member("Twin")}, 200
        ),
    ],
    ids=["a round begins", "another reseat", "new table sizes", "a merge"],
)
def test_a_reseat_is_void_if_what_it_started_from_has_changed(league, evening, meanwhile, deed):
    with meanwhile(lambda: deed(league, evening)):
        assert problem(league.call("PATCH", evening.path, {"seed": 5})) == (409, "conflict")
    assert league.get(evening.path)["seed"] == 0


def test_a_night_is_not_seated_under_rules_that_have_since_changed(league, meanwhile):
    night = {"date": "2025-03-01", "members": league.members(NINE), "rounds": 1}
    with meanwhile(lambda: league.patch(league.season, {"table_sizes": [4]})):
        league.post(f"{league.season}/nights", night, 409)


@pytest.mark.parametrize("change", [{"date": "2025-04-01"}, {"seed": 5}])
def test_a_night_that_has_just_closed_is_not_changed(league, evening, meanwhile, change):
    with meanwhile(lambda: league.patch(evening.path, {"closed": True})):
        assert problem(league.call("PATCH", evening.path, change)) == (409, "closed")


def test_a_member_who_has_just_been_merged_is_not_removed(league, meanwhile):
    anna, anya = league.members(["Anna", "Anya"])
    with meanwhile(lambda: league.post(f"/members/{anya}/merge", {"into": anna}, 200)):
        league.delete(f"/members/{anya}", 404)


def test_a_game_is_not_attached_by_a_token_that_has_just_been_revoked(league, game, meanwhile):
    made = answered(game.post("/grants", {"role": "owner"}, "owner"), 201)
    wanted = {"game": game.id, "token": made["token"], "members": league.members(NAMES[:3])}
    grant = f"{game.path}/grants/{made['id']}"
    with meanwhile(lambda: answered(league.api.delete(grant, game.tokens["owner"]), 204)):
        league.post(f"{league.season}/attachments", wanted, 403)


def test_a_night_that_was_stored_with_people_who_had_gone_opens_and_plays(league, evening):
    """Release 1.0.0 left a night so if they were removed or merged during a reseat."""
    removed, merged = (evening.tables[at]["members"][0] for at in (0, 1))
    Member.objects.filter(id=removed).delete()
    Member.objects.filter(id=merged).update(merged_into=uuid.UUID(league.member("Twin")))
    assert league.get(evening.path)["rounds"][0]["tables"][0]["names"][0] == "?"
    for page in ("", "/players", "/seating", "/cards"):
        bearer = {"Authorization": f"Bearer {league.token}"}
        assert (
            league.api.client.get(f"/clubs{evening.path}{page}", headers=bearer).status_code == 200
        )
    league.post(f"{evening.round}/games")
    league.patch(f"/members/{removed}", {"name": "Found"})
    first_seats = [game["sides"][0]["players"][0]["member"]["name"] for game in evening.games()]
    assert first_seats[:2] == ["Found", "Twin"]


def test_a_merge_makes_as_many_statements_for_many_games_as_for_one(league):
    def statements(name, games):
        for _ in range(games):
            league.start([name, "Boris", "Clara"])
        path, into = f"/members/{league.member(name)}/merge", league.member("Anna")
        with CaptureQueriesContext(connection) as made:
            league.post(path, {"into": into}, 200)
        return len(made)

    assert statements("Anya", 1) == statements("Annie", 4)
