"""A game's date is the club's, whatever name its zone goes by."""

import datetime as dt

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from scorekeeper.games.models import Game
from tests.leagues.league import League


@pytest.mark.parametrize(
    ("zone", "sent", "midnight"),
    [
        ("Europe/Kiev", "Europe/Kyiv", "2025-06-30T21:00Z"),
        ("Asia/Calcutta", "Asia/Kolkata", "2025-06-30T18:30Z"),
        ("CET", "Europe/Brussels", "2025-06-30T22:00Z"),
        ("America/Port-au-Prince", "America/Port-au-Prince", "2025-07-01T04:00Z"),
        ("Etc/GMT+10", "10:00", "2025-07-01T10:00Z"),
        ("Etc/GMT-12", "12:00", "2025-06-30T12:00Z"),
        ("UTC", "UTC", "2025-07-01T00:00Z"),
    ],
)
def test_the_date_turns_at_the_clubs_midnight_and_no_old_name_is_sent(api, zone, sent, midnight):
    league = League(api, time_zone=zone)
    league.start()
    for seconds, date in ((-1, "2025-06-30"), (0, "2025-07-01")):
        began = dt.datetime.fromisoformat(midnight) + dt.timedelta(seconds=seconds)
        Game.objects.update(created_at=began)
        with CaptureQueriesContext(connection) as queries:
            [game] = league.get(f"{league.season}/games")["results"]
        assert game["date"] == date
        assert any(sent in query["sql"] for query in queries)
