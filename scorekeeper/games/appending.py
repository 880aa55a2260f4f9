"""Appending a batch: exactly once, on the head that its writer saw, and by the rules."""

from django.utils import timezone
from django.utils.translation import gettext as _
from msgspec import Struct

from scorekeeper.games import folds, log, queries
from scorekeeper.games.access import Access, Action
from scorekeeper.games.batches import Batch, Submitted, admit
from scorekeeper.games.folds import Folded, StoredLog
from scorekeeper.games.log import Addition
from scorekeeper.games.models import Game
from scorekeeper.plumbing import limits
from scorekeeper.plumbing.problems import TooLarge, worded
from scorekeeper.plumbing.wording import reader_of
from scorekeeper.scoresheet.batches import judge


class Appended(Struct, frozen=True):
    before: Folded
    after: Folded
    # False for a dry run, and for a batch that was stored earlier.
    stored: bool


def append(access: Access, batch: Batch) -> Appended:
    """Raises a `Problem`, having stored nothing, unless the whole batch is accepted.

    `access` must be fresh, as a refusal is judged on the head that `access.game` names. Unless
    another writer comes between, that row is left at the new head.
    """
    submitted = admit(access, batch)
    # Judging comes before the lock, so that no long fold and no refused batch holds up a table.
    before, addition = _judge(access.game, access, batch, submitted)
    if addition is None or batch.dry_run:
        return Appended(before, addition.folded if addition else before, stored=False)
    with log.writing():
        if queries.lock_if_unchanged(access.game):
            return Appended(before, log.write(access.game, addition), stored=True)
    # Another writer came between. Judging under the lock this time, nobody can.
    with log.locked(access.game.id) as game:
        before, addition = _judge(game, access, batch, submitted)
        if addition is None:
            return Appended(before, before, stored=False)
        return Appended(before, log.write(game, addition), stored=True)


def _judge(
    game: Game, access: Access, batch: Batch, submitted: list[Submitted]
) -> tuple[Folded, Addition | None]:
    """The game at the head that `game` names, and what the batch adds: nothing, for a retry."""
    before = folds.current(game)
    reader = reader_of(before)
    with worded(reader.book):
        addition = judge(reader, StoredLog(game.id), batch, submitted, access.actor, timezone.now())
    if addition:
        _check_room(access, before, addition.folded)
    return before, addition


def _check_room(access: Access, before: Folded, after: Folded) -> None:
    scores = access.actions & {Action.SCORE, Action.CORRECT}
    most = limits.GAME_EVENTS if scores else limits.GAME_EVENTS_FOR_VIEWERS
    if after.head.seq > most:
        raise TooLarge(_("A game holds at most %(most)s events.") % {"most": most})
    disputes = len(after.state.minutes.claims)
    if disputes > max(limits.GAME_DISPUTES, len(before.state.minutes.claims)):
        raise TooLarge(
            _("A game holds at most %(most)s disputes.") % {"most": limits.GAME_DISPUTES}
        )
