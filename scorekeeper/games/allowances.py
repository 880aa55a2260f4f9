"""How much each actor may add to a game, so that none uses up another's room.

Bytes are counted as an export holds them, so that every game can be imported again. Disputes and
confirmations, here called remarks, are all that a viewer can write. Joining again makes a new
actor, so viewers also share one limit, and the room past it is for those who keep the score.
"""

from collections.abc import Collection, Mapping, Sequence

from django.db.models import Q, QuerySet
from django.utils.translation import gettext as _

from scorekeeper.games.access import Access, Action
from scorekeeper.games.log import Addition, export_bytes
from scorekeeper.games.models import Event, Game, Role, Text
from scorekeeper.plumbing import limits
from scorekeeper.plumbing.problems import TooLarge
from scorekeeper.scoresheet.chain import Record, Sealed

# A stored payload holds its type exactly so, even if it was imported.
_DISPUTE, _CONFIRMATION = '"type":"dispute"', '"type":"confirmation"'


def check_room(access: Access, addition: Addition) -> None:
    """Raises `TooLarge`. A batch with no remarks, in a game with room, costs no query."""
    game = access.game
    scores = bool(access.actions & {Action.SCORE, Action.CORRECT})
    most = limits.GAME_EVENTS if scores else limits.GAME_EVENTS_FOR_VIEWERS
    if addition.folded.head.seq > most:
        raise TooLarge(_("A game holds at most %(most)s events.") % {"most": most})
    texts = {**addition.names, **addition.notes}
    if new := [each for each in addition.records if _is_remark(each)]:
        _check_remarks(game, new, texts, scores)

    if game.export_bytes is None:
        game.export_bytes = measured(game)
    size = game.export_bytes + export_bytes(addition.records, texts)
    most = (
        limits.GAME_BYTES if access.role.rank >= Role.REFEREE.rank else limits.GAME_BYTES_FOR_TABLE
    )
    # Release 1.0.0 let viewers write more than their share. The scorers do not pay for that.
    if size > most and size - max(0, _bytes_of(*_remarks(game)) - limits.ALL_REMARKS.bytes) > most:
        raise _too_large_to_import()


def check_erasure(game: Game, before: int, addition: Addition) -> None:
    """Erasures have room of their own, which only a thousand of them in a full game use up."""
    game.export_bytes = measured(game)
    after = game.export_bytes + export_bytes(addition.records, dict(addition.names))
    if before <= limits.IMPORTED_BYTES < after or game.head_seq == limits.IMPORTED_EVENTS:
        raise _too_large_to_import()


def measured(game: Game) -> int:
    records = Event.objects.filter(game=game, seq__lte=game.head_seq).records()
    return export_bytes(records, _sealed(game.texts.all()))


def _check_remarks(
    game: Game, new: Sequence[Record], new_texts: Mapping[str, Sealed], scores: bool
) -> None:
    stored, texts = _remarks(game)
    everyones, texts = [*stored, *new], {**texts, **new_texts}
    own = [each for each in everyones if each.actor == new[0].actor]
    disputing = _disputes(new) > 0

    allowance = limits.SCORERS_REMARKS if scores else limits.VIEWERS_REMARKS
    if disputing and _disputes(own) > allowance.disputes:
        detail = _("You can raise at most %(most)s disputes in one game.")
        raise TooLarge(detail % {"most": allowance.disputes})
    if _bytes_of(own, texts) > allowance.bytes:
        raise TooLarge(_("You have used up your room for disputes and confirmations in this game."))

    shared = limits.ALL_REMARKS if scores else limits.ALL_REMARKS_FOR_VIEWERS
    too_many = disputing and _disputes(everyones) > shared.disputes
    if too_many or _bytes_of(everyones, texts) > shared.bytes:
        raise TooLarge(
            _("This game has no room for more disputes and confirmations.")
            if scores
            else _("Viewers have used up their room in this game. Ask the scorer to record it.")
        )


def _is_remark(record: Record) -> bool:
    return _DISPUTE in record.payload or _CONFIRMATION in record.payload


def _disputes(records: Collection[Record]) -> int:
    return sum(_DISPUTE in each.payload for each in records)


def _remarks(game: Game) -> tuple[list[Record], dict[str, Sealed]]:
    is_remark = Q(payload__contains=_DISPUTE) | Q(payload__contains=_CONFIRMATION)
    events = Event.objects.filter(is_remark, game=game, seq__lte=game.head_seq)
    texts = game.texts.filter(Q(digest__in=events.values("note")) | Q(is_name=True))
    return events.records(), _sealed(texts)


def _bytes_of(records: Sequence[Record], texts: Mapping[str, Sealed]) -> int:
    """With their notes, and the names under which they were written."""
    used = {digest for each in records for digest in (each.note, each.actor_name)}
    return export_bytes(records, {digest: texts[digest] for digest in used & texts.keys()})


def _sealed(texts: QuerySet[Text]) -> dict[str, Sealed]:
    stored = texts.values_list("digest", "salt", "value")
    return {digest: Sealed(salt, value) for digest, salt, value in stored}


def _too_large_to_import() -> TooLarge:
    return TooLarge(_("This game is full: with more, its export would be too large to import."))
