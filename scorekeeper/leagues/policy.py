"""How belonging to a season changes who may do what with a game."""

from dataclasses import replace
from uuid import UUID

from django.conf import settings
from django.contrib.auth.models import User

from scorekeeper.games.access import ACTIONS, Access, Action, Actor, Policy
from scorekeeper.games.callers import Caller
from scorekeeper.games.models import Game, Role
from scorekeeper.leagues.accounts.names import display_name
from scorekeeper.leagues.models import Office, Official, SeasonGame
from scorekeeper.leagues.permissions import official_of, require_account

_FOR_ORGANISERS = frozenset({Action.AMEND_RULES, Action.ERASE, Action.PURGE})
_FOR_OFFICIALS_ONCE_CLOSED = frozenset({Action.SCORE, Action.CORRECT})
# None of these can change a result.
_LEFT_WHEN_FROZEN = frozenset({Action.READ, Action.SHARE, Action.ERASE})


class LeaguePolicy(Policy):
    def access(self, caller: Caller, game_id: UUID, granted: Access | None) -> Access | None:
        placed = SeasonGame.objects.filter(game=game_id).values_list(
            "season__club", "season__closed", "night__closed"
        )
        for club_id, season_closed, night_closed in placed:
            if official := official_of(caller, club_id):
                access = _by_office(official, game_id, granted)
            else:
                access = granted and _narrowed(granted, bool(night_closed))
            if access and season_closed:
                return replace(access, actions=access.actions & _LEFT_WHEN_FROZEN)
            return access
        return granted

    def check_new_game(self, caller: Caller) -> None:
        if settings.NEW_GAMES_NEED_ACCOUNT:
            require_account(caller)


def holder_for(account: User | None) -> tuple[str, str]:
    """Who a log says wrote an event: a holder, as in `Actor.of`, and a name."""
    return (f"account:{account.pk}", display_name(account)) if account else ("club", "")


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
