"""How each dispute stands and why each ruling was made, in the words that every page shows."""

from collections.abc import Iterator, Mapping

from msgspec import Struct

from scorekeeper.rules.entries import Ruling, adjusts_final_totals
from scorekeeper.rules.game import GameState
from scorekeeper.rules.paper import signed
from scorekeeper.rules.sheet import ScoredRow
from scorekeeper.rules.talk import Claim, Verdict
from scorekeeper.scoresheet.phrasebook import Phrasebook
from scorekeeper.scoresheet.reader import Reader, Stamp


class ReversalDocument(Struct, frozen=True):
    """A decision that no longer stands, and the revision that took it back."""

    outcome: Verdict
    decision: Stamp | None
    taken_back: Stamp | None


class DisputeDocument(Struct, frozen=True):
    """A contested row. The claim's note is its reason, and `text` says how it stands.

    `outcome` is null until it is decided, and again once that correction or ruling is taken back.
    """

    id: str
    row: str
    claim: Stamp | None
    outcome: Verdict | None
    decision: Stamp | None
    text: str = ""
    # The row of the ruling that decides it.
    ruling: str | None = None
    # Whether the row has been corrected since the claim, and still differs.
    row_changed: bool = False
    # The latest, if any.
    reversal: ReversalDocument | None = None


class RulingDocument(Struct, frozen=True):
    """A row that is a ruling. The note of `made` is its reason; `points` says whose they are."""

    row: str
    dispute: str | None
    totals_only: bool
    title: str
    points: str
    made: Stamp | None


def with_reason(ruling: RulingDocument, book: Phrasebook, most_letters: int | None = None) -> str:
    """Its title, and its reason if it has one."""
    reason = ruling.made.note if ruling.made else None
    if not reason:
        return ruling.title
    if most_letters and len(reason) > most_letters:
        reason = f"{reason[:most_letters].rstrip()}…"
    return book.say("paper.with_reason", {"title": ruling.title, "reason": reason})


class Verdicts:
    """A game's disputes and rulings. Their documents need the stamps of the events in `seqs`."""

    def __init__(self, reader: Reader) -> None:
        self._reader = reader
        self._claims = reader.state.minutes.claims
        self._rulings = {scored.row.id: (scored, entry) for scored, entry in _rulings(reader.state)}
        rows = reader.state.rows if self._claims else ()
        self._places = {each.row.id: place for place, each in enumerate(rows)}

    @property
    def seqs(self) -> set[int]:
        seqs = {scored.row.seq for scored, _entry in self._rulings.values()}
        for claim in self._claims:
            seqs |= {claim.seq, claim.decided_seq or claim.seq}
            if claim.reversal:
                seqs |= {claim.reversal.decided_seq, claim.reversal.seq}
        return seqs

    def disputes(self, stamps: Mapping[int, Stamp]) -> list[DisputeDocument]:
        return [self._dispute(claim, stamps) for claim in self._claims]

    def rulings(self, stamps: Mapping[int, Stamp]) -> list[RulingDocument]:
        documents = []
        for row, (scored, entry) in self._rulings.items():
            claim = self._reader.decided_by(row)
            totals_only = adjusts_final_totals(entry)
            code = "ruling" + "_on_totals" * totals_only + "_over_row" * bool(claim)
            contested = self._places[claim.row] + 1 if claim else None
            documents.append(
                RulingDocument(
                    row=row,
                    dispute=claim.id if claim else None,
                    totals_only=totals_only,
                    title=self._reader.book.say(f"paper.{code}", {"number": contested}),
                    points=self._points(row),
                    made=stamps.get(scored.row.seq),
                )
            )
        return documents

    def _dispute(self, claim: Claim, stamps: Mapping[int, Stamp]) -> DisputeDocument:
        entries, undone = (
            self._reader.state.rows[self._places[claim.row]].row.entries,
            claim.reversal,
        )
        return DisputeDocument(
            id=claim.id,
            row=claim.row,
            claim=stamps.get(claim.seq),
            outcome=claim.outcome,
            decision=stamps.get(claim.decided_seq or 0),
            text=self._standing(claim),
            ruling=claim.ruling if claim.outcome else None,
            row_changed=claim.contested not in (None, entries),
            reversal=ReversalDocument(
                undone.outcome, stamps.get(undone.decided_seq), stamps.get(undone.seq)
            )
            if undone
            else None,
        )

    def _standing(self, claim: Claim) -> str:
        say = self._reader.book.say
        if claim.outcome and claim.ruling:
            code = "ruling" if self._rulings[claim.ruling][0].counted else "ruling_not_counted"
            values = {
                "number": self._places[claim.ruling] + 1,
                "points": self._points(claim.ruling),
            }
            return say(f"dispute.{code}", values)
        if claim.reversal and not claim.outcome:
            return say(f"dispute.{claim.reversal.outcome}_taken_back")
        return say(f"dispute.{claim.outcome or 'open'}")

    def _points(self, row: str) -> str:
        book, adjust = self._reader.book_in(row), self._rulings[row][1].adjust
        # A row that today's rules cannot read may have more figures than the game has sides.
        given = enumerate(adjust[: len(book.sides)])
        told = ", ".join(f"{book.side(side)} {signed(points)}" for side, points in given if points)
        return told or book.say("dispute.no_points")


def _rulings(state: GameState) -> Iterator[tuple[ScoredRow, Ruling]]:
    for scored in state.rows:
        if scored.row.entries and isinstance(entry := scored.row.entries[0], Ruling):
            yield scored, entry
