"""Stores a verified export word for word, so that its hashes stay the same."""

import uuid
from datetime import datetime

from django.utils.translation import gettext as _
from msgspec import Struct

from scorekeeper.games import folds, log
from scorekeeper.games.exports.format import Export
from scorekeeper.games.exports.verifying import Verified
from scorekeeper.games.folds import Folded
from scorekeeper.games.log import Addition
from scorekeeper.games.models import Game
from scorekeeper.plumbing import limits
from scorekeeper.plumbing.problems import Conflict, Forbidden, TooLarge


class Imported(Struct, frozen=True):
    game: Game
    is_new: bool
    added: int


def store_export(export: Export, verified: Verified, *, may_extend: bool) -> Imported:
    """Raises a `Problem`, having stored nothing.

    Whoever has seen an export can forge a longer one, so adding to a known game takes
    `may_extend`.
    """
    if len(export.events) > limits.IMPORTED_EVENTS:
        raise TooLarge(_("A game holds at most %(most)s events.") % {"most": limits.GAME_EVENTS})
    began = datetime.fromisoformat(export.events[0].at)
    with log.writing():
        game, is_new = Game.objects.select_for_update().get_or_create(
            id=uuid.UUID(export.game),
            defaults={
                "kind": export.kind,
                "seats": verified.state.table.seats,
                "created_at": began,
                "updated_at": began,
            },
        )
        shared = min(game.head_seq, len(export.events))
        if shared and folds.head_at(game, shared).hash != export.events[shared - 1].hash:
            raise Conflict(_("This server has the same game with a different history."))
        added = len(export.events) - shared
        if added and not (is_new or may_extend):
            raise only_for_owner()
        if added:
            _store(game, export, verified)
        return Imported(game, is_new, added)


def only_for_owner() -> Forbidden:
    return Forbidden(_("Only the game's owner can add an export's later events to it."))


def _store(game: Game, export: Export, verified: Verified) -> None:
    """A verified export lacks exactly the texts that its own log says were erased."""
    known = set(game.texts.values_list("digest", flat=True))
    if erased := known - export.texts.keys():
        texts = game.texts.filter(digest__in=erased)
        game.grants.filter(name__in=texts.filter(is_name=True).values("value")).update(name="")
        texts.delete()
        log.leave_no_trace()
    new = {digest: sealed for digest, sealed in export.texts.items() if digest not in known}
    names = {digest: each.text for digest, each in export.texts.items() if digest in verified.names}
    addition = Addition(
        records=export.events[game.head_seq :],
        names={digest: sealed for digest, sealed in new.items() if digest in names},
        notes={digest: sealed for digest, sealed in new.items() if digest not in names},
        folded=Folded(game.id, export.head, verified.state, names),
    )
    log.write(game, addition)
