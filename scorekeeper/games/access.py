"""What a caller may do with a game."""

import uuid
from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum
from functools import cache

from django.conf import settings
from django.utils.module_loading import import_string
from django.utils.translation import gettext as _

from scorekeeper.games import queries
from scorekeeper.games.models import Game, Grant, Role
from scorekeeper.plumbing.callers import Caller
from scorekeeper.plumbing.problems import Forbidden, NotFound, Unauthenticated
from scorekeeper.rules.fields import LONGEST_NAME


class Action(StrEnum):
    READ = "read"
    # Contest a row, or confirm the sheet.
    TALK = "talk"
    SCORE = "score"
    # Revise rows, swap seats, make rulings and decide disputes.
    CORRECT = "correct"
    AMEND_RULES = "amend_rules"
    # Make and revoke links and tokens, up to one's own role.
    SHARE = "share"
    ERASE = "erase"
    PURGE = "purge"


_SCORING = frozenset(Action) - {Action.ERASE, Action.PURGE}
ACTIONS = {
    Role.VIEWER: frozenset({Action.READ, Action.TALK}),
    Role.SCORER: _SCORING,
    Role.REFEREE: _SCORING,
    Role.OWNER: frozenset(Action),
}


@dataclass(frozen=True)
class Actor:
    """Who wrote an event. The id is opaque, and differs from game to game."""

    id: str
    name: str

    @classmethod
    def of(cls, game_id: uuid.UUID, holder: str, name: str) -> "Actor":
        return cls(str(uuid.uuid5(game_id, holder)), name[:LONGEST_NAME].strip())


@dataclass(frozen=True)
class Access:
    game: Game
    actor: Actor
    role: Role
    actions: frozenset[Action]
    seat: int | None = None
    # The link by which the caller joined.
    link: uuid.UUID | None = None

    def require(self, action: Action) -> None:
        if action not in self.actions:
            raise Forbidden(_("Your access to this game does not allow that."), action=action)


class Policy:
    """The one hook for other apps: `settings.GAME_ACCESS_POLICY` names a subclass."""

    def access(self, caller: Caller, game_id: uuid.UUID, granted: Access | None) -> Access | None:
        """Widen or narrow what the caller's own grant gives. A grant can always read."""
        return granted

    def check_new_game(self, caller: Caller) -> None:
        """Raise a `Problem` if the caller may not start or import a game."""


@cache
def policy() -> Policy:
    chosen: Policy = import_string(settings.GAME_ACCESS_POLICY)()
    return chosen


def access_to(caller: Caller, game_id: uuid.UUID) -> Access:
    """All that the caller may do. To a stranger, a game looks as if it did not exist."""
    return _found(caller, policy().access(caller, game_id, _granted(caller, game_id)))


def readable_game(caller: Caller, game_id: uuid.UUID) -> Game:
    """Quicker than `access_to`: a caller with a grant costs one query."""
    access = _granted(caller, game_id) or policy().access(caller, game_id, None)
    return _found(caller, access).game


def games_of(caller: Caller) -> Sequence[Game]:
    """The games that this token or device was given, the latest played first."""
    granted = Grant.objects.filter(holder=caller.holder or "").values("game")
    return list(Game.objects.filter(id__in=granted).order_by("-updated_at")[:100])


def _granted(caller: Caller, game_id: uuid.UUID) -> Access | None:
    if caller.holder is None:
        return None
    grants = queries.grants_to(caller.holder, game_id)
    grant = max(grants, key=lambda each: each.role.rank, default=None)
    if grant is None:
        return None
    actor = Actor.of(game_id, caller.holder, grant.name)
    return Access(grant.game, actor, grant.role, ACTIONS[grant.role], grant.seat, grant.link)


def _found(caller: Caller, access: Access | None) -> Access:
    if access:
        return access
    if caller.holder is None:
        raise Unauthenticated(_("Send a token as “Authorization: Bearer …”, or join by a link."))
    raise NotFound(_("There is no such game, or you have no access to it."))
