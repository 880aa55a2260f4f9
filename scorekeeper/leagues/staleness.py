"""Knowing when standings, or a reader's copy of a document, are out of date."""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from uuid import UUID

from django.db.models import Count, F, Max, QuerySet, Sum
from django.shortcuts import get_object_or_404
from django.utils.crypto import salted_hmac
from django.utils.translation import get_language

from scorekeeper.games.models import Game
from scorekeeper.leagues.models import Build, Club, Season, SeasonGame
from scorekeeper.leagues.queueing import queue_on_commit

_changed: ContextVar[list[UUID]] = ContextVar("changed")


def last_build(season: Season) -> Build:
    """With the season's `wanted_version` of the same moment."""
    builds = Build.objects.select_related("season")
    versions = builds.only("version", "built_at", "season__wanted_version")
    return get_object_or_404(versions, season=season)


def etag_for(season: Season, games: QuerySet[SeasonGame] | None, *reader: object) -> str:
    """Changes with the club, the season's standings, these games, and whatever is in `reader`.

    Take it before reading what it labels, and `season` together with its club. The document may
    then be newer than its label, which costs one more read, but never older.
    """
    build = last_build(season)
    built = build.version, build.season.wanted_version
    # Logs only grow, and games arrive only under the club's lock, so no figures here recur.
    played = games is not None and games.aggregate(
        Count("game"), Sum("game__head_seq"), Sum("game__rules_version"), Max("game__updated_at")
    )
    version = repr((season.club.stamp, built, played, get_language(), reader))
    return f'"{salted_hmac("scorekeeper.etag", version, algorithm="sha256").hexdigest()[:32]}"'


def mark_stale(season_id: UUID) -> None:
    """In the transaction that makes it so.

    It locks the season's row, so lock any game first. A closed season stays as it is.
    """
    open_season = Season.objects.filter(id=season_id, closed=False)
    if open_season.update(wanted_version=F("wanted_version") + 1):
        queue_on_commit("rebuild_standings", str(season_id))


def mark_club_stale(club: Club) -> None:
    for season_id in club.seasons.filter(closed=False).values_list("id", flat=True):
        mark_stale(season_id)


@contextmanager
def marking_stale_once() -> Iterator[None]:
    """Inside a transaction that changes many results, so that it asks for one rebuild."""
    games: list[UUID] = []
    earlier = _changed.set(games)
    try:
        yield
    finally:
        _changed.reset(earlier)
    for season_id in set(
        SeasonGame.objects.filter(game__in=games).values_list("season", flat=True)
    ):
        mark_stale(season_id)


def on_result_changed(game: Game, **_signal: object) -> None:
    if (changed := _changed.get(None)) is not None:
        changed.append(game.id)
    elif season_id := SeasonGame.objects.filter(game=game).values_list("season", flat=True).first():
        mark_stale(season_id)
