"""Announced nights, and what a club's page says of them."""

import datetime as dt

import pytest
from django.test import Client
from django.utils import timezone
from icalendar import Calendar

from tests.fixtures.api import event
from tests.leagues.league import NAMES, League, answered

# In Warsaw it is two in the morning on Saturday 5 July.
NOW = dt.datetime(2031, 7, 5, tzinfo=dt.UTC)


@pytest.fixture
def league(api, monkeypatch):
    monkeypatch.setattr(timezone, "now", lambda: NOW)
    league = League(api, time_zone="Europe/Warsaw", attendance_points=1)
    league.patch(league.club, {"public": True})
    return league


def announce(league, date, **more):
    return league.post(f"{league.season}/nights", {"date": date, **more})


def coming(league):
    return answered(league.api.get(f"{league.club}/overview"), 200)["nights"]


def test_a_night_is_announced_first_and_seated_when_people_are_ticked(league):
    league.play({"Anna": 1000, "Boris": 0})
    night = announce(league, "2031-07-11", rounds=2, starts_at="19:30", venue="The Crown")
    path = f"/nights/{night['id']}"

    assert [each["tables"] for each in night["rounds"]] == [[], []]
    assert league.points()["Anna"] == 3
    league.post(f"{path}/rounds/0/games", status=409)
    league.patch(path, {"starts_at": "20:00"})
    seated = league.patch(path, {"members": league.members(NAMES)})

    assert [len(each["tables"]) for each in seated["rounds"]] == [1, 1]
    assert (seated["starts_at"], seated["venue"]) == ("20:00", "The Crown")
    answered(league.call("PATCH", path, {"members": []}), 422)


def test_every_page_of_an_announced_night_opens(league):
    night, browser = announce(league, "2031-07-05"), Client()
    headers = {"Authorization": f"Bearer {league.token}"}
    for page in ("", "/players", "/seating", "/cards", "/slips", "/results"):
        assert browser.get(f"/clubs/nights/{night['id']}{page}", headers=headers).status_code == 200
    seat_a_night = browser.get(f"/clubs{league.season}/nights/new", headers=headers)
    assert seat_a_night.url == f"/clubs/nights/{night['id']}/players"


@pytest.mark.parametrize("wrong", [{"starts_at": "25:00"}, {"venue": "a\0"}, {"table_size": 9}])
def test_a_wrong_announcement_names_its_field(league, wrong):
    answer = league.call("POST", f"{league.season}/nights", {"date": "2031-07-11"} | wrong)
    assert [answered(answer, 400)["field"]] == list(wrong)


def test_the_coming_nights_include_one_that_has_run_past_midnight(league):
    for date in ("2031-07-11", "2031-07-04", "2031-07-03", "9999-12-31"):
        announce(league, date, starts_at="23:59")
    league.patch(f"/nights/{announce(league, '2031-07-05')['id']}", {"closed": True})

    nights = [(each["date"], each["tonight"]) for each in coming(league)]

    assert nights == [("2031-07-04", True), ("2031-07-11", False)]


def test_only_tonights_seating_is_shown_and_only_if_the_organiser_chooses(league):
    night = league.night(NAMES[:3], rounds=3, date="2031-07-05")
    league.night(["Elena", "Fyodor", "Gleb"], date="2031-07-11")
    assert [each["seating"] for each in coming(league)] == [[], []]
    assert "Clara" not in Client().get(f"{league.club}/page").text

    league.patch(league.club, {"public_seating": True})
    table = night["rounds"][0]["tables"][0]
    assert [each["seating"] for each in coming(league)] == [
        [{"round": 0, "tables": [table["names"]], "byes": []}],
        [],
    ]
    page = Client().get(f"{league.club}/page").text
    assert "Clara" in page
    assert not any(secret in page for secret in (night["id"], table["url"][-20:], "Elena"))
    league.scan(table).record(event("final", totals=[1000, 0, 0]))
    assert [each["round"] for each in coming(league)[0]["seating"]] == [0, 1]


def test_the_calendar_keeps_a_nights_event_when_it_is_put_off(league):
    night = announce(league, "2031-07-11", starts_at="19:30", venue="Кафе, зал 2; END:VEVENT")
    announce(league, "2031-07-18")

    def events():
        return Calendar.from_ical(league.api.get(f"{league.club}/nights.ics").content).events

    timed, all_day = events()
    assert timed.start == dt.datetime(2031, 7, 11, 17, 30, tzinfo=dt.UTC)
    assert (timed["summary"], timed["location"]) == ("Club: Winter", "Кафе, зал 2; END:VEVENT")
    assert all_day.start == dt.date(2031, 7, 18)
    league.patch(f"/nights/{night['id']}", {"date": "2031-12-12"})
    later = events()[1]
    assert (later["uid"], later.start.hour) == (timed["uid"], 18)


def test_a_public_club_publishes_no_guest_and_no_former_name(league):
    guest = league.member("Visitor", guest=True)
    league.play({"Maiden": 1000, "Visitor": 0})
    member = league.member("Maiden")
    league.patch(f"/members/{member}", {"name": "Married"})
    league.all_time()

    answered(league.api.get(f"/members/{guest}/career"), 401)
    for answer in (
        league.api.get(f"/members/{member}/career"),
        Client().get(f"/clubs/members/{member}/career"),
    ):
        assert b"Married" in answer.content
        assert b"Maiden" not in answer.content
