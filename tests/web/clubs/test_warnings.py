"""What the club pages ask or say before something would go wrong."""

from playwright.sync_api import expect

from tests.leagues.league import NAMES
from tests.web.clubs.organiser import fill, send, unfold
from tests.web.thousand import sees


def test_a_second_night_asks_and_another_organisers_change_is_shown_and_kept(organiser, league):
    organiser.allow(r"status of 409")
    night = league.night(NAMES[:3])
    path = f"/nights/{night['id']}"
    league.members(["Dmitri", "Egor"])
    organiser.open(f"/clubs{league.season}/nights/new")
    organiser.tap("Everyone")
    fill(organiser, {"Date": night["date"]})
    organiser.tap("Seat the players")
    sees(organiser, "This season already has a night on")
    organiser.tap("Cancel")
    assert len(league.get(f"{league.season}/nights")["results"]) == 1

    organiser.open(f"/clubs{path}/players")
    league.patch(path, {"members": league.members(NAMES)})
    fill(organiser, {"Egor": True})
    send(organiser, "Save and reseat")
    sees(organiser, "Someone else has just changed this night.")
    send(organiser, "Save and reseat", leaves=True)
    assert league.get(path)["members"] == league.members([*NAMES, "Egor"])


def test_a_second_anna_is_asked_about_and_the_merge_names_both(organiser, league):
    organiser.allow(r"status of 409")
    anna = league.member("Anna")
    organiser.open(f"{league.club}/members")
    fill(organiser, {"New player’s name": "Anna"})
    organiser.tap("Add")
    sees(organiser, "The club already has someone called Anna.")
    organiser.tap("Add")
    sees(organiser, "Anna (2)")
    organiser.open(f"/clubs/members/{anna}")
    unfold(organiser, "Merge with a duplicate")
    fill(organiser, {"The same person as": "Anna (2)"})
    organiser.tap("Merge")
    sees(organiser, "Anna (1) becomes Anna (2)")


def test_a_tv_that_loses_access_says_so_in_words_for_people(phone, league):
    phone.allow(r"status of 401")
    league.patch(league.club, {"public": True})
    phone.open(f"/clubs{league.season}/tv")
    league.patch(league.club, {"public": False})
    expect(phone.page.locator("#trouble")).to_contain_text("This screen has lost access")
