"""Building a season's standings whole, and publishing them unless newer ones are there."""

import gc
import time
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import timedelta
from uuid import UUID

import msgspec
from django.db.models import F, QuerySet
from django.utils import timezone

from scorekeeper.games import log
from scorekeeper.leagues import results
from scorekeeper.leagues.models import Build, BuiltRow, Season
from scorekeeper.leagues.standings import Standings

# How long other workers leave a season to the one that claimed it.
CLAIM = timedelta(seconds=5)
# The least time between two builds of a season, in which a burst of results gathers.
PAUSE = timedelta(seconds=0.3)


def stale_builds() -> QuerySet[Build]:
    return Build.objects.filter(version__lt=F("season__wanted_version"))


def unclaimed_builds() -> QuerySet[Build]:
    """A claim far in the future is void too: the clock has been set back."""
    now = timezone.now()
    return stale_builds().exclude(claimed_at__range=(now - CLAIM, now + CLAIM))


def rebuild_if_due(season_id: UUID) -> bool:
    """Whether it built anything. It does not if the table is fresh, or another worker is on it."""
    due = unclaimed_builds().filter(season=season_id).values_list("claimed_at", "built_at").first()
    if due is None:
        return False
    claimed_at, built_at = due
    with log.writing():
        unchanged = Build.objects.filter(season=season_id, claimed_at=claimed_at)
        if not unchanged.update(claimed_at=timezone.now()):
            return False
    if built_at and timedelta() < (left := built_at + PAUSE - timezone.now()) <= PAUSE:
        time.sleep(left.total_seconds())
    rebuild(season_id)
    return True


def rebuild_now(season_id: UUID, *, from_logs: bool = False) -> None:
    """Whether or not the table is stale. The claim keeps workers from building it first."""
    with log.writing():
        Season.objects.filter(id=season_id).update(wanted_version=F("wanted_version") + 1)
        Build.objects.filter(season=season_id).update(claimed_at=timezone.now())
    rebuild(season_id, from_logs=from_logs)


def rebuild(season_id: UUID, *, from_logs: bool = False) -> None:
    """The version is read before the games, so the table is at least as new as its label."""
    season = Season.objects.select_related("club").filter(id=season_id).first()
    if season:
        with _collector_paused():
            publish(season, results.compute(season, from_logs=from_logs))


def publish(season: Season, standings: Standings) -> bool:
    """Store the table for `season.wanted_version`, unless that or a later one is stored."""
    rows = [
        BuiltRow(
            season=season,
            key=row.id,
            position=position,
            row=msgspec.json.encode(row).decode(),
            statistics={member: standings.statistics.get(member, {}) for member in row.members},
            record=msgspec.json.encode(standings.records[row.id]).decode(),
        )
        for position, row in enumerate(standings.rows)
    ]
    with log.writing():
        if not Build.objects.filter(season=season, version__lt=season.wanted_version).update(
            version=season.wanted_version,
            built_at=timezone.now(),
            claimed_at=None,
            uncounted={each.game: each.reason for each in standings.uncounted},
        ):
            return False
        season.rows.all().delete()
        BuiltRow.objects.bulk_create(rows, batch_size=50)
    return True


@contextmanager
def _collector_paused() -> Iterator[None]:
    """A build keeps all it makes until it ends, so each pass over a large season is wasted."""
    gc.disable()
    try:
        yield
    finally:
        gc.enable()
