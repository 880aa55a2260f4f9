"""The `scoresheet` documents of a game that is in the database, in the request's language."""

from collections.abc import Iterator, Sequence

from django.utils.translation import gettext as _
from msgspec import UNSET, UnsetType

from scorekeeper.games import folds
from scorekeeper.games.folds import Folded, StoredLog
from scorekeeper.games.models import Game
from scorekeeper.plumbing.problems import NotFound
from scorekeeper.plumbing.wording import reader_of
from scorekeeper.rules.entries import Forfeit
from scorekeeper.scoresheet import game as pure_game
from scorekeeper.scoresheet import history as pure_history
from scorekeeper.scoresheet.chain import Record
from scorekeeper.scoresheet.disputes import DisputeDocument, with_reason
from scorekeeper.scoresheet.game import (
    ConfirmationDocument,
    GameDocument,
    OpenHand,
    PlayerDocument,
    SubstitutionDocument,
)
from scorekeeper.scoresheet.history import Happening, ReplayDocument
from scorekeeper.scoresheet.reader import Stamp
from scorekeeper.scoresheet.rows import Consequences

__all__ = [
    "ConfirmationDocument",
    "DisputeDocument",
    "GameDocument",
    "OpenHand",
    "PlayerDocument",
    "SubstitutionDocument",
    "game_document",
    "history",
    "replay_document",
    "sheet_rows",
    "stamps_of",
    "table_document",
]


def game_document(
    folded: Folded,
    tokens: dict[str, str] | UnsetType = UNSET,
    consequences: Consequences | UnsetType = UNSET,
) -> GameDocument:
    return pure_game.game_document(reader_of(folded), StoredLog(folded.id), tokens, consequences)


def table_document(folded: Folded, consequences: Consequences | UnsetType = UNSET) -> GameDocument:
    return pure_game.table_document(reader_of(folded), StoredLog(folded.id), consequences)


def history(game: Game, after: int = 0, limit: int | None = None) -> list[Happening]:
    return pure_history.history(reader_of(folds.current(game)), StoredLog(game.id), after, limit)


def replay_document(game: Game, folded: Folded, row_id: str) -> ReplayDocument:
    document = pure_history.replay_document(reader_of(folded), StoredLog(game.id), row_id)
    if document is None:
        raise NotFound(_("This game has no such row."))
    return document


def stamps_of(folded: Folded, records: Sequence[Record]) -> list[Stamp]:
    return reader_of(folded).stamps(StoredLog(folded.id), records)


def sheet_rows(folded: Folded) -> Iterator[list[object]]:
    """The counted rows: each side's score and running total, and then the reasons.

    If a seat has changed hands, a last column says who played each row.
    """
    reader = reader_of(folded)
    sides, changed = range(len(folded.state.totals)), bool(folded.state.seating.substitutions)
    columns = [reader.book_of_columns.side(side) for side in sides]
    totals = [_("%(side)s, total") % {"side": side} for side in columns]
    yield [_("Row"), *columns, *totals, _("Why"), *[_("Players")] * changed]
    game = pure_game.game_document(reader, StoredLog(folded.id))
    rulings = {each.row: with_reason(each, reader.book) for each in game.rulings}
    for row, scored in zip(game.rows, folded.state.rows, strict=True):
        if row.counted:
            book, entry = reader.book_in(row.id), scored.row.entries[0]
            names = [book.side(side) for side in sides]
            reasons = [f"{names[line.side]} {line.points:+}: {line.text}" for line in row.lines]
            if row.id in rulings:
                reasons.append(rulings[row.id])
            elif isinstance(entry, Forfeit):
                reasons.append(book.event(entry.sentence()))
            why = "; ".join(reasons)
            yield [row.number, *row.scores, *row.totals, why, *["; ".join(names)] * changed]
