"""Knowing when standings, or a reader's copy of a document, are out of date."""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import partial
from uuid import UUID

from django.db import transaction
from django.db.models import Count, F, Max, QuerySet, Sum
from django.shortcuts import get_object_or_404
from django.utils import timezone
from django.utils.crypto import salted_hmac
from django.utils.translation import get_language

from scorekeeper.games.models import Game
from scorekeeper.leagues.models import AllTimeBuild, Build, Club, Season, SeasonGame
from scorekeeper.leagues.queueing import queue, queue_on_commit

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
    return club_etag(season.club, built, played, *reader)


def club_etag(club: Club, *more: object) -> str:
    """Changes with every change under the club's lock, with the language, and with `more`."""
    version = repr((club.stamp, get_language(), more))
    return f'"{salted_hmac("scorekeeper.etag", version, algorithm="sha256").hexdigest()[:32]}"'


def mark_stale(season_id: UUID) -> None:
    """In the transaction that makes it so.

    It locks the season's row, so lock any game first. A closed season stays as it is.
    """
    open_season = Season.objects.filter(id=season_id, closed=False)
    if open_season.update(wanted_version=F("wanted_version") + 1):
        transaction.on_commit(partial(ask_for_rebuild, season_id))


def ask_for_rebuild(season_id: UUID) -> None:
    queue("rebuild_standings", str(season_id), timezone.now().isoformat())


def mark_club_stale(club: Club) -> None:
    for season_id in club.seasons.filter(closed=False).values_list("id", flat=True):
        mark_stale(season_id)
    mark_all_time_stale(club.id)


def mark_all_time_stale(club_id: UUID, *kinds: str) -> None:
    """The tables of these kinds, or of all. Their rows are locked last, after any season's."""
    builds = AllTimeBuild.objects.filter(club=club_id)
    for build_id, kind in builds.order_by("kind").values_list("id", "kind"):
        if kind in kinds or not kinds:
            builds.filter(id=build_id).update(wanted_version=F("wanted_version") + 1)
            queue_on_commit("rebuild_all_time", str(build_id))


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
