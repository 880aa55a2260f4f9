"""Changes to a club take turns, and each judges what it finds once its turn has come.

The order of locks is club, official, games, season. An append takes the last two only, so it never
waits for an organiser's turn, and no two transactions can wait for each other.
"""

import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from uuid import UUID, uuid4

from django.shortcuts import get_object_or_404
from django.utils.translation import gettext as _

from scorekeeper.games import log
from scorekeeper.games.models import Game
from scorekeeper.leagues.models import Club, Night, Season
from scorekeeper.plumbing.problems import Closed

GAMES_LOCKED_AT_ONCE = 25
# How many seconds a thread waits for Python's interpreter before it is handed over.
_USUAL_SWITCH, _QUICK_SWITCH = sys.getswitchinterval(), 0.0001

# An item for each long computation that is under way.
_computing: list[None] = []
_checks: ContextVar[list[Callable[[], None]]] = ContextVar("checks")


@contextmanager
def remembering_checks() -> Iterator[None]:
    """The span of one request, for `check_now_and_under_lock`."""
    earlier = _checks.set([])
    try:
        yield
    finally:
        _checks.reset(earlier)


def check_now_and_under_lock(check: Callable[[], None]) -> None:
    """`check` runs again whenever this request gets a club's lock."""
    check()
    _checks.get([]).append(check)


@contextmanager
def changing_club(club_id: UUID) -> Iterator[Club]:
    """Every change to a club's members, seasons and nights is made in here."""
    with log.writing():
        # Renewing the stamp is also what locks the row.
        Club.objects.filter(id=club_id).update(stamp=uuid4())
        for check in _checks.get([]):
            check()
        yield get_object_or_404(Club, id=club_id)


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
        night = get_object_or_404(season.nights.defer(*Night.LARGE_FIELDS), id=night.id)
        if night.closed and not even_closed:
            raise night_closed()
        yield night


def lock_games(ids: Iterable[UUID]) -> list[Game]:
    """Before changing several games: the first change would lock the season ahead of the rest."""
    return list(Game.objects.select_for_update().filter(id__in=list(ids)).order_by("id"))


def turns_at_games(ids: Iterable[UUID]) -> Iterator[Iterator[Game]]:
    """As `log.turns`, with each turn's games locked. Those purged meanwhile are left out."""

    def locked(batch: list[UUID], turn: Iterator[UUID]) -> Iterator[Game]:
        games = {game.id: game for game in lock_games(batch)}
        yield from (games[each] for each in turn if each in games)

    ids = list(ids)
    for start in range(0, len(ids), GAMES_LOCKED_AT_ONCE):
        batch = ids[start : start + GAMES_LOCKED_AT_ONCE]
        for turn in log.turns(batch):
            yield locked(batch, turn)


@contextmanager
def giving_way() -> Iterator[None]:
    """Around a long computation, so that the process's other threads hardly notice it.

    A thread gives the interpreter up for every statement and every row. Beside a busy thread it
    would wait 5 ms to get it back each time, which makes an append fifty times as slow.
    """
    _computing.append(None)
    sys.setswitchinterval(_QUICK_SWITCH)
    try:
        yield
    finally:
        _computing.pop()
        if not _computing:
            sys.setswitchinterval(_USUAL_SWITCH)


def check_open(season: Season) -> None:
    if season.closed:
        raise Closed(_("This season is closed. An organiser can reopen it."))


def night_closed() -> Closed:
    return Closed(_("This night is closed. An organiser can reopen it."))
