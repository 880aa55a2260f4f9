"""How belonging to a season changes who may do what with a game."""

from dataclasses import astuple, replace
from functools import partial
from typing import NamedTuple
from uuid import UUID

from django.conf import settings
from django.contrib.auth.models import User
from django.db import connection
from django.db.models import QuerySet
from django.utils.translation import gettext_lazy as _

from scorekeeper.games.access import (
    ACTIONS,
    Access,
    Account,
    Action,
    Actor,
    Policy,
    through_account,
)
from scorekeeper.games.live import broadcast
from scorekeeper.games.models import Game, Role
from scorekeeper.leagues.accounts.logging_in import as_holder
from scorekeeper.leagues.models import Office, Official, SeasonGame
from scorekeeper.leagues.permissions import account_of, official_of, require_account
from scorekeeper.plumbing.callers import Caller
from scorekeeper.plumbing.problems import Conflict

GAME_ROLES = {Office.ORGANISER: Role.OWNER, Office.REFEREE: Role.REFEREE}
_FOR_ORGANISERS = frozenset({Action.AMEND_RULES, Action.ERASE, Action.PURGE})
_FOR_OFFICIALS_ONCE_CLOSED = frozenset({Action.SCORE, Action.CORRECT})
# None of these can change a result.
_LEFT_WHEN_FROZEN = frozenset({Action.READ, Action.SHARE, Action.ERASE})
_NIGHT_CLOSED = _("This game’s night is closed. Only an organiser or referee can change its sheet.")
_SEASON_CLOSED = _("This game’s season is closed, so its sheet cannot be changed.")
_REOPENING = _(
    "This game’s night is closed. The game will drop out of the standings until an organiser or"
    " referee ends it again."
)


class _Place(NamedTuple):
    """Where a game stands. A casual game has no club."""

    club: UUID | None
    season_closed: bool
    night_closed: bool
    time_call: str | None


class LeaguePolicy(Policy):
    def access(self, caller: Caller, game_id: UUID, granted: Access | None) -> Access | None:
        place = _place_of(game_id)
        official = official_of(caller, place.club) if place.club else None
        # A token with a grant of its own is no account's, which spares every append a query.
        may_have_more = granted is None or (caller.token is None and granted.role != Role.OWNER)
        if may_have_more and not official:
            granted = through_account(caller, game_id) or granted
        access = _by_office(official, game_id, granted) if official else granted
        if access is None:
            return None
        actions = access.actions
        if place.club and not official:
            actions -= _FOR_ORGANISERS
            if place.night_closed:
                actions -= _FOR_OFFICIALS_ONCE_CLOSED
                access = replace(access, barred=str(_NIGHT_CLOSED))
            if place.time_call:
                access = replace(access, reserved_row=place.time_call)
        if place.night_closed:
            access = replace(access, reopening_warning=str(_REOPENING))
        if place.season_closed:
            actions &= _LEFT_WHEN_FROZEN
            access = replace(access, barred=str(_SEASON_CLOSED))
        if access.source is None or access.account:
            return replace(access, actions=actions)
        stands = _office_stands(official, caller) if official else _grant_stands(access.source)
        still_holds = partial(_is_still_in, place, game_id, *stands)
        return replace(access, actions=actions, still_holds=still_holds)

    def account(self, caller: Caller) -> Account | None:
        user = account_of(caller)
        return as_holder(user) if user else None

    def hold(self, access: Access) -> None:
        """A dismissal then waits, and finds whatever the official is making."""
        if access.source:
            Official.objects.select_for_update().filter(id=access.source).first()

    def check_new_game(self, caller: Caller) -> None:
        if settings.NEW_GAMES_NEED_ACCOUNT:
            require_account(caller)

    def check_rematch(self, caller: Caller, game: Game) -> None:
        if _place_of(game.id).club:
            raise Conflict(
                _("A rematch would not count in the league. Start the league’s next game instead.")
            )
        super().check_rematch(caller, game)

    def check_replacement(self, game: Game) -> None:
        if _place_of(game.id).club:
            raise Conflict(_("A league’s game cannot be entered again. Correct its row instead."))


def tell_tables(games: QuerySet[SeasonGame]) -> None:
    """After a closing or a reopening. A phone whose stream ends asks what it may still do."""
    for game_id in games.filter(game__status="playing").values_list("game", flat=True):
        broadcast.hang_up(game_id)


def holder_for(account: User | None) -> tuple[str, str]:
    """Who a log says wrote an event: a holder, as in `Actor.of`, and a name."""
    return astuple(as_holder(account)) if account else ("club", "")


def official_access(game: Game, account: User) -> Access:
    """For one whose office is checked under the club's lock, which also keeps the season open."""
    actor = Actor.of(game.id, *holder_for(account))
    return Access(game, actor, Role.REFEREE, ACTIONS[Role.REFEREE])


def _place_of(game_id: UUID, condition: str = "1 = 1", *values: str) -> _Place:
    """That of a casual game too if there is no such game, or the SQL `condition` is false.

    Every append asks, so it is SQL, for the reason given in `games.queries`.
    """
    with connection.cursor() as cursor:
        cursor.execute(
            f"""SELECT season.club_id, season.closed, night.closed, placed.time_call
                FROM leagues_seasongame placed
                JOIN leagues_season season ON season.id = placed.season_id
                LEFT JOIN leagues_night night ON night.id = placed.night_id
                WHERE placed.game_id = %s AND {condition}""",
            [game_id.hex, *values],
        )
        found = cursor.fetchone()
    if found is None:
        return _Place(None, False, False, None)
    club, time_call = (UUID(str(each)) if each else None for each in (found[0], found[3]))
    return _Place(club, bool(found[1]), bool(found[2]), str(time_call) if time_call else None)


def _is_still_in(place: _Place, game_id: UUID, condition: str, *values: str) -> bool:
    """The game has not moved, and the SQL `condition` holds. It takes one statement."""
    if place.club:
        return _place_of(game_id, condition, *values) == place
    # PostgreSQL takes about as long to plan that join as to run all of an append's statements.
    with connection.cursor() as cursor:
        cursor.execute(
            f"""SELECT 1 WHERE {condition}
                AND NOT EXISTS (SELECT 1 FROM leagues_seasongame WHERE game_id = %s)""",
            [*values, game_id.hex],
        )
        return cursor.fetchone() is not None


def _grant_stands(grant_id: UUID) -> tuple[str, ...]:
    return "EXISTS (SELECT 1 FROM games_grant WHERE id = %s)", grant_id.hex


def _office_stands(official: Official, caller: Caller) -> tuple[str, ...]:
    """The office is as it was, and so is the log-in: a session ends with its password."""
    condition = """EXISTS (
        SELECT 1 FROM leagues_official office
        JOIN auth_user account ON account.id = office.account_id
        LEFT JOIN leagues_accounttoken token ON token.digest = %s
        WHERE office.id = %s AND office.role = %s AND account.password = %s
            AND COALESCE(token.digest, '') = %s)"""
    token = caller.token or ""
    return condition, token, official.id.hex, official.role, official.account.password, token


def _by_office(official: Official, game_id: UUID, granted: Access | None) -> Access | None:
    game = granted.game if granted else Game.objects.filter(id=game_id).first()
    if game is None:
        return None
    actor = Actor.of(game_id, *holder_for(official.account))
    seat = granted.seat if granted else None
    role = GAME_ROLES[Office(official.role)]
    actions = ACTIONS[role] if role == Role.OWNER else ACTIONS[role] - _FOR_ORGANISERS
    return Access(game, actor, role, actions, seat, source=official.id)
