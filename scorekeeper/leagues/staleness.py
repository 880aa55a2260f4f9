"""Noting that a season's standings are out of date, in the transaction that makes them so."""

from uuid import UUID

from django.db.models import F

from scorekeeper.games.models import Game
from scorekeeper.leagues.models import Club, Season, SeasonGame
from scorekeeper.leagues.queueing import queue_on_commit


def mark_stale(season_id: UUID) -> None:
    """Locks the season's row, so lock any game first. A closed season stays as it is."""
    open_season = Season.objects.filter(id=season_id, closed=False)
    if open_season.update(wanted_version=F("wanted_version") + 1):
        queue_on_commit("rebuild_standings", str(season_id))


def mark_club_stale(club: Club) -> None:
    for season_id in club.seasons.filter(closed=False).values_list("id", flat=True):
        mark_stale(season_id)


def on_result_changed(game: Game, **_signal: object) -> None:
    if season_id := SeasonGame.objects.filter(game=game).values_list("season", flat=True).first():
        mark_stale(season_id)
