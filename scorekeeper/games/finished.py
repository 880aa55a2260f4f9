"""A game that is known only by its result."""

import uuid
from typing import Annotated

from django.utils import timezone
from django.utils.translation import gettext as _
from msgspec import UNSET, Meta, UnsetType, structs

from scorekeeper.games import folds, log
from scorekeeper.games.access import (
    Access,
    Action,
    access_to,
    acting,
    policy,
    successors,
    token_account,
)
from scorekeeper.games.appending import append
from scorekeeper.games.batches import Batch
from scorekeeper.games.documents.game import game_document
from scorekeeper.games.erasing import delete_locked
from scorekeeper.games.folds import Folded
from scorekeeper.games.models import Game, Grant, Role
from scorekeeper.games.signals import game_replaced
from scorekeeper.games.starting import NewGame, start_own_game
from scorekeeper.plumbing.callers import Caller
from scorekeeper.plumbing.problems import Conflict, MalformedProblem
from scorekeeper.rules.fields import MOST_SEATS, Count, Id, Points
from scorekeeper.scoresheet.chain import sha256

Totals = Annotated[tuple[Points, ...], Meta(max_length=MOST_SEATS)]
Winners = Annotated[tuple[Count, ...], Meta(max_length=MOST_SEATS)]


class FinishedGame(NewGame, frozen=True, kw_only=True):
    """`totals` are by side. Without `winners`, the best total wins.

    It `replaces` a game from paper that was mistyped. That one is deleted, and its tokens,
    devices and links open this one instead. Without `waited`, this one keeps its date.
    """

    totals: Totals
    winners: Winners = ()
    replaces: Id | UnsetType = UNSET


def enter_finished_game(
    new: FinishedGame, caller: Caller, key: str | None
) -> tuple[Folded, dict[str, str] | UnsetType]:
    """As `start_own_game`, and then its `final`. If that is refused, no game is left behind."""
    with log.writing():
        new = _succeeding(new, uuid.UUID(new.replaces)) if new.replaces else new
        folded, tokens = start_own_game(new, caller.device, key, token_account(caller))
        # A retry finds it all done.
        if not folded.state.rows:
            final = final_entry(new.totals, new.winners, len(folded.state.totals))
            owner = caller if caller.device else Caller(caller.request, sha256(tokens[Role.OWNER]))
            event = final | {"id": str(uuid.uuid5(folded.id, "final"))}
            batch = Batch((event,), folded.head.id, waited=new.waited or 0)
            folded = append(access_to(owner, folded.id), batch).after
            if new.replaces:
                _replace(access_to(caller, uuid.UUID(new.replaces)), folded)
                folded = folds.current(Game.objects.get(id=folded.id))
        return folded, UNSET if new.replaces else tokens


def check_replaceable(access: Access) -> None:
    """Raises a `Problem` unless the game is no more than what can be typed again."""
    access.require(Action.PURGE)
    policy().check_replacement(access.game)
    game = game_document(folds.current(access.game))
    is_bare = not (game.disputes or game.confirmations or game.substitutions)
    if not is_bare or [row.type for row in game.rows] != ["final"]:
        raise Conflict(
            _("Only a game from paper that nobody has signed or added to can be entered again.")
        )


def _succeeding(new: FinishedGame, old_id: uuid.UUID) -> FinishedGame:
    """Its id follows from the old one, so that the old address can lead to it."""
    old = Game.objects.filter(id=old_id).first()
    if old and new.waited is UNSET:
        new = structs.replace(new, waited=int((timezone.now() - old.created_at).total_seconds()))
    return structs.replace(new, id=str(successors(old_id)[0]))


def _replace(access: Access, new: Folded) -> None:
    with acting(access, Action.PURGE) as access:
        check_replaceable(access)
        old = access.game
        Grant.objects.filter(game=new.id).delete()
        for given in (old.links, old.grants):
            given.filter(seat__gte=new.state.table.seats).update(seat=None)
            given.update(game=new.id)
        Game.objects.filter(rematch=old).update(rematch=new.id)
        game_replaced.send(Game, old=folds.current(old), new=new)
        log.leave_no_trace()
        delete_locked([old.id])
        Game.objects.filter(id=new.id).update(rematch=old.rematch_id)


def final_entry(
    totals: Totals, winners: Winners, sides: int, within: str = ""
) -> dict[str, object]:
    """The entry for a game known only by its result. A refusal's field begins with `within`."""
    if len(totals) != sides:
        cause = _("Give one total for each side: %(sides)s, not %(given)s.")
        raise MalformedProblem(
            cause % {"sides": sides, "given": len(totals)}, field=f"{within}totals"
        )
    if any(side >= sides for side in winners):
        raise MalformedProblem(_("A winner must be one of the sides."), field=f"{within}winners")
    return {"type": "final", "totals": list(totals), "winners": sorted(set(winners))}
