"""Appending a batch: exactly once, on the head that its writer saw, and by the rules."""

from django.utils.translation import gettext as _
from msgspec import Struct, structs

from scorekeeper.games import folds, log, queries
from scorekeeper.games.access import Access, Action
from scorekeeper.games.batches import Batch, Submitted, admit, only_talk
from scorekeeper.games.documents.rows import finding_documents
from scorekeeper.games.drafts import Draft
from scorekeeper.games.folds import Folded
from scorekeeper.games.log import Addition
from scorekeeper.games.models import Event, Game
from scorekeeper.games.wording import book_for
from scorekeeper.plumbing import limits
from scorekeeper.plumbing.problems import IdReused, Irregular, Stale, TooLarge, worded
from scorekeeper.rules.codec import codec_for
from scorekeeper.rules.events import Confirmation, Rename, Substitute
from scorekeeper.rules.refusals import Impossible
from scorekeeper.rules.replay import Replay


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
    if _is_retry(game, before, submitted):
        return before, None
    if not only_talk(submitted):
        _check_fresh(game, before, batch.after)
    draft, replay = Draft(game.id, access.actor, before.names, before.head), Replay(before.state)
    book = book_for(before)
    for place, each in enumerate(submitted):
        with worded(book, f"events[{place}]"):
            _check_head_seen(game, each)
            replay.append(each.id, draft.add(each.id, each.event, each.note))
    addition = draft.leading_to(replay.game())
    _check_room(access, before, addition.folded)
    _check_acknowledged(before, addition.folded, batch.acknowledge)
    return before, addition


def _is_retry(game: Game, folded: Folded, submitted: list[Submitted]) -> bool:
    payloads = queries.payloads_by_id(game, [each.id for each in submitted])
    if not payloads:
        return False
    if len(payloads) < len(submitted):
        raise IdReused(_("Some of these events are already recorded, and some are not."))
    stored = codec_for(folded.state.kind).load(payloads[each.id] for each in submitted)
    for each, event in zip(submitted, stored, strict=True):
        if isinstance(event, Rename | Substitute) and isinstance(each.event, Rename | Substitute):
            # An erased name can no longer differ.
            event = structs.replace(event, name=folded.names.get(event.name, each.event.name))
        if event != each.event:
            raise IdReused(_("The id %(id)s already belongs to another event.") % {"id": each.id})
    return True


def _check_fresh(game: Game, folded: Folded, after: str | None) -> None:
    if after == folded.head.id:
        return
    since_last_change = Event.objects.filter(game=game, seq__gte=folded.state.changed_seq)
    if not since_last_change.filter(event_id=after).exists():
        raise Stale(_("The sheet has changed since you last saw it."), head=folded.head)


def _check_head_seen(game: Game, each: Submitted) -> None:
    if isinstance(each.event, Confirmation):
        seen = Event.objects.filter(game=game, seq=each.event.seen_seq, hash=each.event.seen_hash)
        if not seen.exists():
            raise Impossible("unknown_head")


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


def _check_acknowledged(before: Folded, after: Folded, acknowledged: tuple[str, ...]) -> None:
    new = after.state.findings_since(before.state)
    if any(found.code not in acknowledged for _row, found in new):
        findings = finding_documents(after, new)
        raise Irregular(" ".join(each.text for each in findings[:5]), findings=findings)
