"""The standings where a league's features meet. Each case once went wrong with no warning."""

import pytest

from tests.fixtures.api import event, hand, problem
from tests.leagues.league import NAMES, League, answered, fragment
from tests.leagues.standings.games import column, standings

TRIO = NAMES[:3]
SIX = [*NAMES, "Egor", "Faina"]


def table_of(night, number=0, table=0):
    return night["rounds"][number]["tables"][table]


def names_in(game):
    return [player["name"] for player in game.read()["players"]]


def finish(game, *best_first):
    totals = [1000 - 100 * best_first.index(name) for name in names_in(game)]
    return game.record(event("final", totals=totals))


def try_card(league, table, token=None):
    return league.api.post("/tables/open", {"secret": fragment(table["url"])}, token)


def substitute(league, game, leaves, enters, **more):
    body = {"seat": names_in(game).index(leaves), "member": league.member(enters), **more}
    league.post(f"{league.season}/games/{game.id}/substitutes", body)
    game.head = game.read()["head"]


def correct(league, game, members):
    """`members` says who each of these players really was."""
    ids = {player["name"]: player["id"] for player in game.read()["players"]}
    body = {"members": {ids[name]: league.member(now) for name, now in members.items()}}
    league.patch(f"{league.season}/games/{game.id}", body)


def merge(league, name, into):
    return league.call("POST", f"/members/{league.ids[name]}/merge", {"into": league.ids[into]})


@pytest.fixture
def matches(api):
    return League(api, by_matches=True)


def test_a_tables_card_opens_the_game_that_is_due_and_time_ends_it(matches):
    night = matches.night(TRIO)
    first = matches.scan(table_of(night))
    finish(first, *TRIO)
    second = matches.scan(table_of(night))
    assert second.id != first.id
    assert matches.scan(table_of(night)).id == second.id
    second.record(
        *hand(declarer=names_in(second).index("Anna"), contract=120, card_points=[40] * 3)
    )
    matches.post(f"/nights/{night['id']}/rounds/0/finish", status=200)
    assert second.read()["status"] == "finished"
    assert matches.scan(table_of(night)).id == second.id
    # Boris and Clara share game 2, and Boris was second in game 1.
    assert matches.points() == {"Boris": 3, "Anna": -1.5, "Clara": -1.5}


def test_time_settles_a_match_at_one_game_all_until_staff_let_it_go_on(matches):
    night = matches.night(NAMES[:2], table_size=2)
    finish(matches.scan(table_of(night)), "Anna", "Boris")
    finish(matches.scan(table_of(night)), "Boris", "Anna")
    assert matches.points() == {}
    ended = matches.post(f"/nights/{night['id']}/rounds/0/finish", status=200)
    assert matches.points() == {"Anna": 0, "Boris": 0}
    match = f"/matches/{table_of(ended)['game']['match']}"
    matches.post(f"{match}/games", {}, 409)
    assert not matches.delete(f"{match}/finish", 200)["decided"]
    finish(matches.scan(table_of(night)), "Boris", "Anna")
    assert matches.points() == {"Boris": 3, "Anna": -3}


def test_a_match_away_from_a_night_is_settled_by_itself(matches):
    match = matches.post(f"{matches.season}/matches", {"members": matches.members(TRIO)})
    finish(matches.follow(matches.post(f"/matches/{match['id']}/games", {})), *TRIO)
    assert matches.post(f"/matches/{match['id']}/finish", status=200)["decided"]
    assert matches.points() == {"Anna": 3, "Boris": 0, "Clara": -3}


@pytest.mark.parametrize("in_game", [0, 1])
def test_a_credited_substitute_takes_over_a_place_in_the_match(matches, in_game):
    table, last = table_of(matches.night(NAMES)), "Dmitri"
    for number, winner in enumerate(["Anna", "Boris", "Anna"]):
        game = matches.scan(table)
        if number == in_game:
            substitute(matches, game, "Dmitri", "Egor", takes_place=True)
            last = "Egor"
        finish(game, winner, *({"Anna", "Boris"} - {winner}), "Clara", last)
    assert matches.points() == {"Anna": 3, "Boris": 1, "Clara": -2, "Egor": -2}


@pytest.mark.parametrize("closed", [False, True])
def test_two_who_sat_at_one_table_are_not_merged(league, closed):
    league.play({"Anna": 1000, "Anya": 500, "Clara": 0})
    league.patch(league.season, {"closed": closed})
    assert problem(merge(league, "Anya", "Anna")) == (409, "conflict")
    assert league.points() == {"Anna": 3, "Anya": 0, "Clara": -3}


def test_someone_entered_as_their_own_substitute_is_merged(league):
    substitute(league, league.start(), "Anna", "Anya")
    assert merge(league, "Anya", "Anna").status_code == 200


def test_attendance_is_paid_once_when_the_night_has_begun(api):
    league = League(api, attendance_points=10)
    league.play({"Anna": 1000, "Boris": 0})
    night, _twice = league.night(TRIO), league.night(TRIO)
    assert league.points() == {"Anna": 3, "Boris": -3}
    league.scan(table_of(night))
    assert league.is_stale()
    assert league.points() == {"Anna": 13, "Boris": 7}
    league.delete(f"/nights/{night['id']}/rounds/0/games", 200)
    assert league.points() == {"Anna": 3, "Boris": -3}


def test_a_second_night_on_one_date_can_be_refused(league):
    first = league.night(TRIO, refuse_duplicate=True)
    again = {"date": first["date"], "members": first["members"], "rounds": 1}
    refusal = league.post(f"{league.season}/nights", again | {"refuse_duplicate": True}, 409)
    assert refusal["duplicate"] == first["id"]
    league.night(TRIO, date="2025-03-02", refuse_duplicate=True)


@pytest.mark.parametrize("untick", [False, True])
def test_someone_whose_place_was_really_anothers_has_no_attendance(api, untick):
    league = League(api, attendance_points=10)
    league.play({"Clara": 1000, "Egor": 0})
    night = league.night(TRIO)
    game = league.scan(table_of(night))
    finish(game, *TRIO)
    correct(league, game, {"Clara": "Dmitri"})
    if untick:
        league.patch(f"/nights/{night['id']}", {"members": league.members(NAMES[:2])})
    assert league.points() == {"Anna": 13, "Boris": 10, "Dmitri": 7, "Clara": 3, "Egor": -3}


def test_a_bye_unticked_has_no_attendance_and_an_early_leaver_keeps_it(api):
    league = League(api, attendance_points=10, table_sizes=[3])
    league.play(dict.fromkeys(NAMES, 0))
    night = league.night(NAMES)
    [absent], (winner, second, leaver) = night["rounds"][0]["bye_names"], table_of(night)["names"]
    finish(league.scan(table_of(night)), winner, second, leaver)
    league.patch(f"/nights/{night['id']}", {"members": league.members([winner, second])})
    assert league.points() == {winner: 13, second: 10, leaver: 7, absent: 0}


@pytest.mark.parametrize(
    ("really", "seated"),
    [
        ({"Anna": "Dmitri"}, ["Dmitri", "Boris", "Clara"]),
        ({"Anna": "Boris", "Boris": "Anna"}, ["Boris", "Anna", "Clara"]),
    ],
)
def test_correcting_who_played_corrects_the_sheet_too(league, really, seated):
    game = league.play({"Anna": 1000, "Boris": 500, "Clara": 0})
    correct(league, game, really)
    assert names_in(game) == list(league.points()) == seated


def test_a_later_round_waits_for_the_one_before_or_for_staff(league):
    night = league.night(SIX, rounds=3, table_size=3)
    assert problem(try_card(league, table_of(night, 1))) == (409, "conflict")
    one, other = (league.scan(table_of(night, 0, at)) for at in (0, 1))
    finish(one, *SIX)
    assert "when round 1 is over" in answered(try_card(league, table_of(night, 1)), 409)["detail"]
    finish(other, *SIX)
    assert try_card(league, table_of(night, 2)).status_code == 409
    league.scan(table_of(night, 1))
    assert try_card(league, table_of(night, 2), league.token).status_code == 200
    league.scan(table_of(night, 2, 1))


def test_a_reseat_says_what_it_could_not_do(league):
    path = f"/nights/{league.night(TRIO, rounds=2)['id']}"
    assert league.patch(path, {"seed": 1})["notices"] == []
    league.post(f"{path}/rounds/0/games")
    assert league.patch(path, {"seed": 2})["notices"] == [
        "Only the rounds after round 1 were reseated."
    ]
    league.post(f"{path}/rounds/1/games")
    assert league.patch(path, {"members": league.members(NAMES[1:])})["notices"] == [
        "Every round has begun, so nobody was reseated.",
        "No seat in round 2: Dmitri. See Latecomers, under Seating.",
        "Still seated in round 2: Anna. Bring in a substitute there.",
    ]


def test_only_staff_undo_time_though_players_still_correct_their_hands(league):
    night = league.night(SIX, table_size=3)
    game = league.scan(table_of(night))
    game.record(*hand(), *hand(dealer=0))
    league.post(f"/nights/{night['id']}/rounds/0/finish", status=200)
    sheet = game.read()
    game.head, (_first, second, ending) = sheet["head"], sheet["rows"]
    undo = event("revision", of=ending["id"], entries=[])
    assert problem(game.send(undo)) == (403, "forbidden")
    assert try_card(league, table_of(night, 0, 1)).status_code == 409
    assert game.record(event("revision", of=second["id"], entries=[]))["status"] == "finished"
    assert game.record(undo, role="organiser")["status"] == "playing"


def test_reopening_a_closed_nights_game_is_flagged_until_it_ends_again(league):
    night = league.night(TRIO)
    game = league.scan(table_of(night))
    ending = game.record(*hand(), event("finish"))["rows"][-1]["id"]
    league.patch(f"/nights/{night['id']}", {"closed": True})
    undo = event("revision", of=ending, entries=[])
    preview = game.send(undo, role="organiser", dry_run=True).json()["consequences"]
    assert "drop out of the standings" in preview["warning"]
    game.record(undo, role="organiser")
    flagged = {"id": game.id, "date": night["date"], "round": 0, "table": 0}
    assert league.get(f"{league.season}/standings")["unfinished"] == [flagged]
    assert league.patch(league.season, {"closed": True})["notices"] == [
        "1 game is still in play, and does not count."
    ]
    league.patch(league.season, {"closed": False})
    game.record(event("finish"), role="organiser")
    assert league.get(f"{league.season}/standings")["unfinished"] == []


@pytest.mark.parametrize(
    ("played", "points"),
    [("a+c 9, e+f 1", {"a+c": 3, "e+f": -3}), ("a+x 9, b+y 1", {"a+x": 3, "b+y": -3})],
)
def test_one_side_is_one_result_however_fixed_pairs_are_split(played, points):
    pairs = (("a", "b"), ("c", "d"), ("e", "f"))
    assert column(standings(played, pairs=pairs), "points") == points


def test_the_csv_does_not_wait_for_a_worker(league):
    league.play({"Anna": 1000, "Boris": 0})
    assert league.is_stale()
    assert b'1,"Anna",3,' in league.call("GET", f"{league.season}/standings.csv").content


def test_a_change_to_a_night_that_has_changed_is_a_conflict_but_a_score_is_no_change(league):
    night = league.night(TRIO, rounds=2)
    path, seen = f"/nights/{night['id']}", {"version": night["version"]}
    league.scan(table_of(night)).record(*hand())
    earlier = league.patch(path, seen | {"members": league.members(NAMES)})
    later = league.call("PATCH", path, seen | {"members": league.members([*TRIO, "Egor"])})
    assert problem(later) == (409, "stale")
    assert league.get(path)["members"] == league.members(NAMES)
    league.patch(path, {"version": earlier["version"], "seed": 1})


def test_members_of_one_name_are_warned_of_and_told_apart(league):
    first, boris = league.members(NAMES[:2])
    members, careful = f"{league.club}/members", {"name": "ANNA", "refuse_duplicate": True}
    assert league.post(members, careful, 409)["duplicate"] == first
    assert league.call("PATCH", f"/members/{boris}", careful).status_code == 409
    league.ids["second"] = league.post(members, {"name": "Anna"})["id"]
    listed = [(each["name"], each["label"]) for each in league.get(members)["results"]]
    assert listed == [("Anna", "Anna (1)"), ("Anna", "Anna (2)"), ("Boris", "Boris")]
    game = league.play({"second": 1000, "Anna": 0})
    assert names_in(game) == list(league.points()) == ["Anna (2)", "Anna (1)"]


def test_a_closed_season_keeps_the_standings_that_it_closed_with(league):
    league.play({"Anna": 1000, "Boris": 0})
    league.patch(league.season, {"closed": True})
    league.patch(f"/members/{league.ids['Anna']}", {"guest": True})
    league.patch(league.season, {"closed": True})
    league.call("GET", f"{league.season}/standings.csv")
    assert league.points() == {"Anna": 3, "Boris": -3}


def test_latecomers_make_a_table_with_whoever_sits_out_or_sit_out_too(api):
    league = League(api, table_sizes=[3])
    night = league.night(NAMES, rounds=2)
    path, [idle] = f"/nights/{night['id']}/rounds/0", night["rounds"][0]["bye_names"]
    late = {"members": league.members(["Egor", "Faina", idle])}
    league.post(f"{path}/tables", late, 409)
    league.scan(table_of(night)).record(*hand())
    league.post(f"{path}/tables", {"members": late["members"][:1]}, 400)
    after = league.post(f"{path}/tables", late)
    assert table_of(after)["names"] == table_of(night)["names"]
    assert after["rounds"][0]["byes"] == []
    assert sorted(name for each in after["rounds"][1]["tables"] for name in each["names"]) == SIX
    finish(league.scan(table_of(after, 0, 1)), "Egor", "Faina", idle)
    assert league.points() == {"Egor": 3, "Faina": 0, idle: -3}
    assert league.post(f"{path}/byes", late, 422)["rule"] == "already_seated"
    first, second = league.post(f"{path}/byes", {"members": league.members(["Gleb"])})["rounds"]
    assert first["bye_names"] == ["Gleb"] != second["bye_names"]


def test_late_fixed_partners_sit_opposite(api):
    league = League(api, kind="canasta")
    ids = league.members("abcdefgh")
    league.patch(league.season, {"pairs": [ids[at : at + 2] for at in range(0, 8, 2)]})
    path = f"/nights/{league.night('abcd')['id']}/rounds/0"
    league.post(f"{path}/games")
    assert league.post(f"{path}/tables", {"members": ids[4:7:2]}, 422)["rule"] == "unpaired_player"
    assert table_of(league.post(f"{path}/tables", {"members": ids[4:]}), 0, 1)["names"] == [*"egfh"]
