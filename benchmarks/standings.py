"""Time for the rebuild task, from the database to the published table.

Run: python -m benchmarks.standings. It fails if a target is missed.
"""

import datetime as dt
import os
import sys
import tempfile
import time
import uuid
from collections.abc import Callable
from random import Random

import django
from django.core.management import call_command

MEMBERS = 500
GAMES = (10_000, 100_000)
MOST_SECONDS, MOST_GROWTH = 3, 12
RUNS = 3


def fill_season(count: int, club_id: uuid.UUID | None = None, year: int = 2025) -> uuid.UUID:
    """Finished games of Thousand for four. They have no events, as the task reads none."""
    from scorekeeper.games.models import Game
    from scorekeeper.leagues.models import Club, Member, SeasonGame
    from scorekeeper.leagues.seasons.service import NewSeason, open_season
    from scorekeeper.rules.registry import kind_named

    random, now = Random(count + 2025 - year), dt.datetime.now(dt.UTC)
    club, _new = Club.objects.get_or_create(
        id=club_id or uuid.uuid4(), name="Benchmark", time_zone="Europe/Berlin"
    )
    starts = dt.date(year, 1, 1)
    season = open_season(club, NewSeason("Year", "thousand", starts, dt.date(year, 12, 31)))
    members = list(club.members.all()) or Member.objects.bulk_create(
        Member(club=club, name=f"Member {number}") for number in range(MEMBERS)
    )
    marks = kind_named("thousand").statistics
    games, placed = [], []
    for _ in range(count):
        totals = random.sample(range(-200, 1005, 5), 4)
        seated = {str(uuid.uuid4()): str(member.id) for member in random.sample(members, 4)}
        game = Game(
            kind="thousand",
            seats=4,
            created_at=now,
            updated_at=now,
            status="finished",
            totals=totals,
            places=[1 + sum(other > total for other in totals) for total in totals],
            players=[[player] for player in seated],
            statistics=[{mark: random.randrange(4) for mark in marks} for _ in seated],
        )
        games.append(game)
        day = starts + dt.timedelta(days=random.randrange(365))
        placed.append(SeasonGame(game=game, season=season, members=seated, played_on=day))
    Game.objects.bulk_create(games, batch_size=1000)
    SeasonGame.objects.bulk_create(placed, batch_size=1000)
    return season.id


def time_rebuild(season_id: uuid.UUID) -> float:
    from scorekeeper.leagues import tasks
    from scorekeeper.leagues.models import BuiltRow
    from scorekeeper.leagues.seasons import rebuilding
    from scorekeeper.leagues.staleness import mark_stale

    mark_stale(season_id)
    time.sleep(rebuilding.PAUSE.total_seconds())
    started = time.perf_counter()
    tasks.rebuild_standings.apply([str(season_id)], throw=True)
    seconds = time.perf_counter() - started
    assert not rebuilding.stale_builds().exists()
    assert BuiltRow.objects.filter(season=season_id).count() == MEMBERS
    return seconds


def measure() -> bool:
    seasons = [fill_season(count) for count in GAMES]
    # The sizes take turns, so that a busy machine slows both alike.
    runs = [[time_rebuild(season) for season in seasons] for _ in range(RUNS)]
    small, large = map(min, zip(*runs, strict=True))
    print(f"| Games | Members | Rebuild, best of {RUNS} | Target |")
    print("|---|---|---|---|")
    print(f"| {GAMES[0]:,} | {MEMBERS} | {small:.2f} s | {MOST_SECONDS} s |")
    print(f"| {GAMES[1]:,} | {MEMBERS} | {large:.2f} s, {large / small:.1f}× | {MOST_GROWTH}× |")
    return small <= MOST_SECONDS and large <= MOST_GROWTH * small


def main(measure: Callable[[], bool]) -> None:
    with tempfile.TemporaryDirectory() as data_dir:
        os.environ.update(
            SCOREKEEPER_DATA_DIR=data_dir,
            DATABASE_URL="",
            REDIS_URL="",
            DJANGO_SETTINGS_MODULE="config.settings",
        )
        django.setup()
        from scorekeeper.leagues.queueing import celery_app

        celery_app()
        call_command("migrate", verbosity=0)
        if not measure():
            sys.exit("A target was missed.")


if __name__ == "__main__":
    main(measure)
