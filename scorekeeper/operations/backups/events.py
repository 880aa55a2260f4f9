"""Restores each game's log word for word, through the one function that writes events."""

from collections.abc import Iterable, Iterator
from itertools import groupby
from operator import itemgetter

import msgspec
from django.db import connection

from scorekeeper.games import folds, log
from scorekeeper.games.exports.exporting import audit_game
from scorekeeper.games.exports.format import Flaw
from scorekeeper.games.exports.verifying import check_chain
from scorekeeper.games.folds import Folded
from scorekeeper.games.models import Game
from scorekeeper.operations.backups.archive import Row, Unusable
from scorekeeper.rules.codec import codec_for
from scorekeeper.rules.events import Start
from scorekeeper.rules.refusals import Refusal
from scorekeeper.rules.registry import kind_named
from scorekeeper.rules.replay import Replay, begin
from scorekeeper.scoresheet.chain import Record

_RECORD_COLUMNS = ("seq", "event_id", "actor", "actor_name", "at", "note", "payload", "hash")


def restore_events(columns: list[str], rows: Iterable[Row], *, keep_damaged: bool) -> Iterator[str]:
    """Yields what is wrong with each game that is kept though it is damaged."""
    record_of = itemgetter(*map(columns.index, _RECORD_COLUMNS))
    for game_id, own in groupby(rows, itemgetter(columns.index("game_id"))):
        game, records = Game.objects.get(id=game_id), [Record(*record_of(row)) for row in own]
        try:
            _restore(game, records, keep_damaged=keep_damaged)
        except Flaw as flaw:
            if not keep_damaged:
                raise Unusable(
                    f"Game {game_id} does not verify. {flaw} --keep-damaged restores it as it is."
                ) from None
            yield f"Game {game_id} does not verify. {flaw}"
        # Each hook would hold its game in memory until the end. Nobody is watching these games
        # yet, and the sweep finds any standings that are due.
        connection.run_on_commit.clear()


def _restore(game: Game, records: list[Record], *, keep_damaged: bool) -> None:
    """With `keep_damaged`, a `Flaw` is raised only after storing whatever can be replayed."""
    try:
        check_chain(str(game.id), records)
        if records[-1].head != game.head:
            raise Flaw("The events do not end at the game's head.")
    except Flaw:
        if keep_damaged:
            _write(game, records)
        raise
    _write(game, records)
    audit_game(game.id)


def _write(game: Game, records: list[Record]) -> None:
    """The game's names and notes are already there, with the other tables."""
    try:
        start, *later = codec_for(kind_named(game.kind)).load(each.payload for each in records)
        if not isinstance(start, Start):
            raise Flaw("Its first event is missing, so none of its events can be restored.")
        replay = Replay(begin(start))
        for record, event in zip(records[1:], later, strict=True):
            replay.record(record.id, event)
    except (msgspec.DecodeError, Refusal) as error:
        raise Flaw(f"Its events cannot be replayed, so none can be restored: {error}.") from None
    folded = Folded(game.id, records[-1].head, replay.game(), folds.names_of(game))
    log.write(game, log.Addition(records, {}, {}, folded))
