"""Changes to a club take turns.

The order of locks is club, games, season. An append takes the last two only, so it never waits
for an organiser's turn, and no two transactions can wait for each other.
"""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from uuid import UUID

from django.shortcuts import get_object_or_404
from django.utils.translation import gettext as _

from scorekeeper.games import log
from scorekeeper.games.models import Game
from scorekeeper.leagues.models import Club, Night, Season
from scorekeeper.leagues.problems import Closed


@contextmanager
def changing_club(club_id: UUID) -> Iterator[Club]:
    with log.writing():
        yield get_object_or_404(Club.objects.select_for_update(no_key=True), id=club_id)


@contextmanager
def changing_season(season: Season, *, even_closed: bool = False) -> Iterator[Season]:
    """The season as it is now that nobody else can change it."""
    with changing_club(season.club_id) as club:
        season = get_object_or_404(club.seasons, id=season.id)
        if not even_closed:
            check_open(season)
        yield season


@contextmanager
def changing_night(night: Night, *, even_closed: bool = False) -> Iterator[Night]:
    with changing_season(night.season) as season:
        night = get_object_or_404(season.nights, id=night.id)
        if night.closed and not even_closed:
            raise night_closed()
        yield night


def lock_games(ids: Iterable[UUID]) -> list[Game]:
    """Before changing several games: the first change would lock the season ahead of the rest."""
    return list(Game.objects.select_for_update().filter(id__in=list(ids)).order_by("id"))


def check_open(season: Season) -> None:
    if season.closed:
        raise Closed(_("This season is closed. An organiser can reopen it."))


def night_closed() -> Closed:
    return Closed(_("This night is closed. An organiser can reopen it."))
