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
