"""The sheet of the banker's Joker: running totals, who held the bank, and where the match fell."""

from collections.abc import Sequence
from dataclasses import dataclass

from django.utils.html import format_html
from django.utils.translation import pgettext

from scorekeeper.games.documents.game import GameDocument
from scorekeeper.plumbing.wording import plain_book
from scorekeeper.rules.banker.entries import CALLS
from scorekeeper.rules.cards import JOKER
from scorekeeper.scoresheet.rows import RowDocument

# Past this many, columns would be narrower than a finger, so each row wraps and names its players.
MOST_COLUMNS = 6


@dataclass(frozen=True)
class Cell:
    seat: int
    name: str
    banks: bool
    stake: int
    score: int


@dataclass(frozen=True)
class Line:
    row: RowDocument
    # Empty for a row that has no numbers.
    cells: Sequence[Cell]

    @property
    def label(self) -> str:
        """The row's number, and under it the call that matched."""
        if not (self.row.counted and self.row.details):
            return str(self.row.number)
        call = _call(self.row.details["match"])
        return format_html('{}<small class="call">{}</small>', self.row.number, call)


@dataclass(frozen=True)
class Paper:
    crowded: bool
    lines: Sequence[Line]


def sheet(game: GameDocument) -> Paper:
    lines = [Line(row, _cells(game, row)) for row in game.rows]
    return Paper(len(game.players) > MOST_COLUMNS, lines)


def _cells(game: GameDocument, row: RowDocument) -> list[Cell]:
    if not (row.state == "open" or (row.counted and row.lines)):
        return []
    stakes = row.details.get("stakes") or [0] * len(game.players)
    return [
        Cell(seat, player.name, seat == row.dealer, stakes[seat], row.scores[seat])
        for seat, player in enumerate(game.players)
    ]


def _call(match: int | None) -> str:
    if match is None:
        return pgettext("banker", "miss")
    call = CALLS[match - 1]
    return "★ ×2" if call == JOKER else f"✓ {plain_book().rank(call)}"
