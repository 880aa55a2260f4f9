"""How belonging to a season changes who may do what with a game."""

from dataclasses import replace
from uuid import UUID

from django.conf import settings
from django.contrib.auth.models import User
from django.db import connection

from scorekeeper.games.access import ACTIONS, Access, Action, Actor, Policy
from scorekeeper.games.models import Game, Role
from scorekeeper.leagues.accounts.logging_in import display_name
from scorekeeper.leagues.models import Office, Official
from scorekeeper.leagues.permissions import official_of, require_account
from scorekeeper.plumbing.callers import Caller

_FOR_ORGANISERS = frozenset({Action.AMEND_RULES, Action.ERASE, Action.PURGE})
_FOR_OFFICIALS_ONCE_CLOSED = frozenset({Action.SCORE, Action.CORRECT})
# None of these can change a result.
_LEFT_WHEN_FROZEN = frozenset({Action.READ, Action.SHARE, Action.ERASE})


class LeaguePolicy(Policy):
    def access(self, caller: Caller, game_id: UUID, granted: Access | None) -> Access | None:
        placed = _place_of(game_id)
        if placed is None:
            return granted
        club_id, season_closed, night_closed = placed
        if official := official_of(caller, club_id):
            access = _by_office(official, game_id, granted)
        else:
            access = granted and _narrowed(granted, night_closed)
        if access and season_closed:
            return replace(access, actions=access.actions & _LEFT_WHEN_FROZEN)
        return access

    def check_new_game(self, caller: Caller) -> None:
        if settings.NEW_GAMES_NEED_ACCOUNT:
            require_account(caller)


def holder_for(account: User | None) -> tuple[str, str]:
    """Who a log says wrote an event: a holder, as in `Actor.of`, and a name."""
    return (f"account:{account.pk}", display_name(account)) if account else ("club", "")


def _place_of(game_id: UUID) -> tuple[UUID, bool, bool] | None:
    """The game's club, and whether its season and its night are closed.

    Every append asks, so it is SQL, for the reason given in `games.queries`.
    """
    with connection.cursor() as cursor:
        cursor.execute(
            """SELECT season.club_id, season.closed, night.closed
               FROM leagues_seasongame placed
               JOIN leagues_season season ON season.id = placed.season_id
               LEFT JOIN leagues_night night ON night.id = placed.night_id
               WHERE placed.game_id = %s""",
            [game_id.hex],
        )
        found = cursor.fetchone()
    return (UUID(str(found[0])), bool(found[1]), bool(found[2])) if found else None


def _by_office(official: Official, game_id: UUID, granted: Access | None) -> Access | None:
    game = granted.game if granted else Game.objects.filter(id=game_id).first()
    if game is None:
        return None
    actor = Actor.of(game_id, *holder_for(official.account))
    seat = granted.seat if granted else None
    if official.role == Office.ORGANISER:
        return Access(game, actor, Role.OWNER, ACTIONS[Role.OWNER], seat)
    return Access(game, actor, Role.REFEREE, ACTIONS[Role.REFEREE] - _FOR_ORGANISERS, seat)


def _narrowed(granted: Access, night_closed: bool) -> Access:
    actions = granted.actions - _FOR_ORGANISERS
    if night_closed:
        actions -= _FOR_OFFICIALS_ONCE_CLOSED
    return replace(granted, actions=actions)
