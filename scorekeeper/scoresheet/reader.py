"""A folded game in one language, with its players' names and the stamps of its events."""

from bisect import bisect_left, bisect_right
from collections.abc import Collection, Iterable, Sequence
from datetime import datetime
from functools import cached_property

from msgspec import Struct

from scorekeeper.rules.entries import Ruling
from scorekeeper.rules.seating import Substitution
from scorekeeper.rules.talk import Claim
from scorekeeper.scoresheet.chain import Record
from scorekeeper.scoresheet.log import Folded, Log
from scorekeeper.scoresheet.phrasebook import Phrasebook


class ActorDocument(Struct, frozen=True):
    id: str
    name: str


class Stamp(Struct, frozen=True):
    """Who, when and why. An erased note is null."""

    seq: int
    at: datetime
    actor: ActorDocument
    note: str | None


class Reader:
    """Make one for all that is read of a game at once: it works out who played each row once."""

    def __init__(self, folded: Folded, language: str) -> None:
        self.folded = folded
        self.state = folded.state
        self.language = language

    def name(self, digest: str) -> str:
        return self.folded.names.get(digest) or Phrasebook(None, self.language).word("erased")

    def player(self, player: str) -> str:
        return self.name(self.state.seating.names[player])

    @cached_property
    def book(self) -> Phrasebook:
        """With the names of those who hold the seats now."""
        return self._book_of(self.state.seating.players)

    def book_in(self, row_id: str) -> Phrasebook:
        """With the names of those who played that row, or the row that it rules on."""
        if not self.state.seating.substitutions:
            return self.book
        if claim := self.decided_by(row_id):
            row_id = claim.row
        firsts, books = self._line_ups
        return books[bisect_right(firsts, self._places[row_id]) - 1]

    def book_before(self, row_id: str) -> Phrasebook:
        """With the names that a row would have if it were inserted before that one."""
        firsts, books = self._line_ups
        return books[bisect_left(firsts, self._places[row_id], lo=1) - 1]

    def decided_by(self, row_id: str) -> Claim | None:
        """The dispute that this row was made to decide, even if it has been struck out since."""
        entries = self.state.rows[self._places[row_id]].row.entries
        named = entries[0].dispute if entries and isinstance(entries[0], Ruling) else None
        return self._claims.get(row_id) or self._claims.get(named)

    def first_row(self, substitution: Substitution) -> str | None:
        """None until the substitute has a row."""
        place = self._first_places[substitution]
        return self.state.rows[place].row.id if place < len(self.state.rows) else None

    @cached_property
    def book_of_columns(self) -> Phrasebook:
        """With all who have held each seat, as in "Clara → Dmitri"."""
        seats = map(self.state.seating.holders, range(self.state.table.seats))
        return self._book_with(" → ".join(map(self.player, holders)) for holders in seats)

    def change(self, substitution: Substitution, leaves: str) -> str:
        """One of `Seating.changes`, in the words that every page uses for it."""
        values = {"enters": self.player(substitution.player), "leaves": self.player(leaves)}
        row = self.first_row(substitution)
        if row is None:
            return self.book.say("seating.at_next_hand", values)
        return self.book.say("seating.at_row", {**values, "number": self._places[row] + 1})

    def stamps(self, log: Log, records: Sequence[Record]) -> list[Stamp]:
        digests = [record.note for record in records if record.note]
        notes = log.notes(digests) if digests else {}
        return [
            Stamp(
                record.seq,
                datetime.fromisoformat(record.at),
                ActorDocument(record.actor, self.name(record.actor_name)),
                notes.get(record.note),
            )
            for record in records
        ]

    def stamps_at(self, log: Log, seqs: Collection[int]) -> dict[int, Stamp]:
        """An event that a dry run has not stored has no stamp."""
        records = log.records_at(seqs) if seqs else ()
        return {stamp.seq: stamp for stamp in self.stamps(log, records)}

    def _book_of(self, players: Sequence[str]) -> Phrasebook:
        return self._book_with(map(self.player, players))

    def _book_with(self, names: Iterable[str]) -> Phrasebook:
        return Phrasebook(self.state.kind, self.language, tuple(names), self.state.table.sides)

    @cached_property
    def _places(self) -> dict[str, int]:
        return {each.row.id: place for place, each in enumerate(self.state.rows)}

    @cached_property
    def _claims(self) -> dict[str | None, Claim]:
        """Each by its own id, and by its ruling's."""
        claims = self.state.minutes.claims
        return {key: claim for claim in claims for key in (claim.id, claim.ruling) if key}

    @cached_property
    def _first_places(self) -> dict[Substitution, int]:
        """Where each substitute begins.

        A fine or forfeit that is entered once they have sat down stands before their first hand,
        and is theirs all the same. A ruling on a dispute is not, nor is a row inserted there.
        """
        rows, firsts, earliest = self.state.rows, {}, 0
        for each in self.state.seating.substitutions:
            first = self._places[each.from_row] if each.from_row else len(rows)
            for place in reversed(range(earliest, first)):
                row = rows[place].row
                if row.seq < each.seq:
                    break
                if not (row.is_hand or row.seq in row.revisions or self.decided_by(row.id)):
                    first = place
            firsts[each] = earliest = first
        return firsts

    @cached_property
    def _line_ups(self) -> tuple[list[int], list[Phrasebook]]:
        """Each set of players, from the starters on: the place of its first row, and its book."""
        players = list(self.state.seating.starters)
        firsts, books = [0], [self._book_of(players)]
        for each, first in self._first_places.items():
            players[each.seat] = each.player
            firsts.append(first)
            books.append(self._book_of(players))
        return firsts, books
