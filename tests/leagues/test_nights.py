import uuid

import pytest
from django.utils.crypto import salted_hmac

from tests.fixtures.api import event, hand, problem
from tests.leagues.league import NAMES, League, fragment


def people(count):
    return [f"Player {number}" for number in range(count)]


def seating(night):
    return [[table["members"] for table in each["tables"]] for each in night["rounds"]]


@pytest.mark.parametrize(
    ("season", "players", "size", "tables", "byes"),
    [
        ({}, 13, 4, [4, 3, 3, 3], 0),
        ({}, 10, 3, [4, 3, 3], 0),
        ({}, 5, 4, [4], 1),
        ({"table_sizes": [4]}, 7, 4, [4], 3),
        ({"kind": "canasta"}, 10, 4, [4, 4], 2),
        ({"kind": "canasta", "table_sizes": [2, 4]}, 6, 4, [4], 2),
        ({"kind": "joker", "rules": {"pairs": True}}, 7, 4, [4], 3),
        ({"kind": "pinochle"}, 5, 2, [2, 2], 1),
    ],
)
def test_those_who_came_are_seated_by_the_kind(api, season, players, size, tables, byes):
    [first] = League(api, **season).night(people(players), table_size=size)["rounds"]
    assert [len(table["members"]) for table in first["tables"]] == tables
    assert len(first["byes"]) == byes


def test_the_next_night_avoids_the_meetings_of_the_last(league):
    nights = [league.night(people(9), rounds=2, table_size=3) for _ in "12"]
    tables = [set(table) for night in nights for each in seating(night) for table in each]
    assert max(len(one & other) for at, one in enumerate(tables) for other in tables[:at]) == 1


@pytest.mark.parametrize(
    ("wanted", "status"),
    [({"rounds": 0}, 400), ({"table_size": 5}, 400), ({"date": ""}, 400)],
)
def test_a_night_that_cannot_be_seated_stores_nothing(league, wanted, status):
    night = {"date": "2025-03-01", "members": league.members(NAMES), "rounds": 1, "table_size": 4}
    league.post(f"{league.season}/nights", night | wanted, status)
    league.post(f"{league.season}/nights", night | {"members": night["members"][:1]}, 422)
    assert league.get(f"{league.season}/nights")["results"] == []


def test_a_tables_code_opens_one_game_with_the_right_names(league):
    table = league.night(people(7))["rounds"][0]["tables"][1]
    game = league.scan(table)
    assert [player["name"] for player in game.read()["players"]] == table["names"]
    assert league.scan(table).id == game.id
    neighbour = fragment(table["url"]).replace("-0-1-", "-0-0-")
    assert problem(league.api.post("/tables/open", {"secret": neighbour})) == (404, "not_found")


def test_a_card_printed_by_the_first_release_has_the_same_code(league):
    night = league.night(people(8), rounds=2)
    place = f"{uuid.UUID(night['id']).hex}-1-0"
    signed = salted_hmac("scorekeeper.table", f"{place}-0", algorithm="sha256").hexdigest()
    assert fragment(night["rounds"][1]["tables"][0]["url"]) == f"{place}-{signed[:32]}"


def test_revoking_the_codes_shuts_out_those_who_scanned_them(league, api):
    night = league.night(NAMES)
    [old] = night["rounds"][0]["tables"]
    game = league.scan(old)
    [new] = league.delete(f"/nights/{night['id']}/links", 200)["rounds"][0]["tables"]
    assert game.get().status_code == 404
    assert api.post("/tables/open", {"secret": fragment(old["url"])}).status_code == 404
    assert league.scan(new).id == game.id


def test_a_late_arrival_and_an_early_leaver_reseat_only_the_rounds_not_begun(league):
    night = league.night(people(8), rounds=3)
    printed = night["rounds"][1]["tables"][0]
    league.scan(night["rounds"][0]["tables"][0])
    present = league.members([*people(8)[1:], "Late"])
    after = league.patch(f"/nights/{night['id']}", {"members": present})
    assert seating(after)[0] == seating(night)[0]
    assert [set().union(*tables) for tables in seating(after)[1:]] == [set(present)] * 2
    league.post(f"/nights/{night['id']}/rounds/0/finish", status=200)
    names = [player["name"] for player in league.scan(printed).read()["players"]]
    assert names == after["rounds"][1]["tables"][0]["names"]


def test_pins_and_keeping_apart_hold_or_are_refused_by_name(league):
    anna, boris = league.members(NAMES[:2])
    pins = [{"member": anna, "table": 1, "seat": 2}]
    night = league.night([*NAMES, *people(4)], rounds=3, pins=pins, apart=[[anna, boris]])
    assert all(tables[1][2] == anna and boris in tables[0] for tables in seating(night))
    answer = league.call(
        "PATCH", f"/nights/{night['id']}", {"members": league.members(NAMES), "pins": []}
    )
    assert answer.json()["detail"] == "These players cannot be kept apart: Anna, Boris."
    assert league.get(f"/nights/{night['id']}") == night


def test_players_can_be_swapped_until_their_tables_record_something(league):
    night = league.night(people(8))
    path, [[left, right]] = f"/nights/{night['id']}/rounds/0", seating(night)
    league.post(f"{path}/games")
    swapped = league.post(f"{path}/swap", {"members": [left[0], right[3]]}, 200)
    assert seating(swapped) == [[[right[3], *left[1:]], [*right[:3], left[0]]]]
    table = swapped["rounds"][0]["tables"][0]
    assert table["game"]["sides"][0]["players"][0]["member"]["id"] == right[3]
    league.scan(table).record(event("deal", dealer=0))
    league.post(f"{path}/swap", {"members": [left[1], right[1]]}, 409)
    league.delete(f"{path}/games", 409)


def test_a_round_begun_by_mistake_can_be_taken_back(league):
    path = f"/nights/{league.night(NAMES)['id']}"
    assert league.post(f"{path}/rounds/0/games")["rounds"][0]["begun"]
    league.post(f"{path}/rounds/1/games", status=404)
    league.delete(path, 409)
    assert not league.delete(f"{path}/rounds/0/games", 200)["rounds"][0]["begun"]
    league.delete(path)


def test_the_clock_ends_games_as_they_stand_and_an_unplayed_one_with_no_result(league, api):
    night = league.night(people(6), table_size=3)
    path, table = f"/nights/{night['id']}/rounds/0", night["rounds"][0]["tables"][0]
    league.post(f"{path}/games")
    league.scan(table).record(*hand(), event("deal", dealer=0))
    ended = api.post(f"{path}/finish", None, league.appoint("referee", "roman")).json()
    statuses = [each["game"]["status"] for each in ended["rounds"][0]["tables"]]
    assert statuses == ["finished", "abandoned"]
    assert league.points() == dict(zip(table["names"], [3, -1.5, -1.5], strict=True))


def test_the_overview_changes_its_etag_with_every_score_and_dispute(league, api):
    night = league.night(NAMES[:3])
    path, game = f"/nights/{night['id']}", league.scan(night["rounds"][0]["tables"][0])
    seen = {"If-None-Match": league.call("GET", path)["ETag"]}
    assert api.get(path, league.token, seen).status_code == 304
    row = game.record(*hand())["rows"][0]["id"]
    game.record(event("dispute", row=row, note="It was 90"))
    shown = api.get(path, league.token, seen).json()["rounds"][0]["tables"][0]["game"]
    assert ([side["total"] for side in shown["sides"]], shown["contested"]) == ([100, 10, 10], True)


def test_a_closed_night_is_not_reseated_and_opens_no_table(league, api):
    night = league.night(NAMES)
    path, secret = f"/nights/{night['id']}", fragment(night["rounds"][0]["tables"][0]["url"])
    league.patch(path, {"closed": True})
    assert problem(league.call("PATCH", path, {"rounds": 2})) == (409, "closed")
    assert problem(api.post("/tables/open", {"secret": secret})) == (409, "closed")
    assert len(league.patch(path, {"closed": False, "rounds": 2})["rounds"]) == 2


def test_fixed_partners_sit_opposite_and_a_stand_in_plays_for_the_pair(api):
    league = League(api, kind="canasta")
    anna, boris, clara, dmitri = league.members(NAMES)
    league.patch(league.season, {"pairs": [[anna, clara], [boris, dmitri]]})
    guest = league.member("Guest", guest=True)
    wanted = {"date": "2025-03-01", "rounds": 1, "members": [anna, boris, clara, guest]}
    assert league.post(f"{league.season}/nights", wanted, 422)["rule"] == "unpaired_player"
    night = league.post(f"{league.season}/nights", wanted | {"pairs": [[boris, guest]]})
    [table] = night["rounds"][0]["tables"]
    side = table["members"].index(boris) % 2
    assert set(table["members"][side::2]) == {boris, guest}
    league.scan(table).record(event("final", totals=[5000 * (at == side) for at in (0, 1)]))
    assert league.points() == {"Boris + Dmitri": 3, "Anna + Clara": -3}


@pytest.mark.parametrize(("bound", "host"), [("0.0.0.0", "192.0.2.5"), ("127.0.0.1", "localhost")])
def test_codes_made_at_localhost_lead_to_where_a_phone_finds_the_server(
    league, monkeypatch, bound, host
):
    monkeypatch.setenv("SCOREKEEPER_LISTENING_ON", bound)
    monkeypatch.setattr("scorekeeper.plumbing.addresses.lan_addresses", lambda: ["192.0.2.5"])
    league.api.client.defaults["HTTP_HOST"] = "localhost:80"
    url = league.night(NAMES)["rounds"][0]["tables"][0]["url"]
    assert url.startswith(f"http://{host}:80/clubs/table#")
