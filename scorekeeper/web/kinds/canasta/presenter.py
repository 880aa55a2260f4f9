"""Canasta's paper sheet, and what each side needs to know before it melds."""

from dataclasses import dataclass

from django.utils.translation import gettext as _

from scorekeeper.games.documents.game import GameDocument
from scorekeeper.scoresheet.rows import MarkDocument, RowDocument

# On paper these lines are the card count, and all the others are the base.
CARD_LINES = ("melded", "in_hand")


@dataclass(frozen=True)
class Cell:
    """One side's hand."""

    side: int
    base: int
    cards: int
    canastas: list[MarkDocument]
    # How the side went out, if it did.
    out: str


def sheet(game: GameDocument) -> list[tuple[RowDocument, list[Cell]]]:
    """Each row with its cells. Only a scored hand has any."""
    return [
        (row, [_cell(row, *each) for each in enumerate(game.sides)] if _is_scored(row) else [])
        for row in game.rows
    ]


def badges(game: GameDocument) -> dict[int, list[str]]:
    hand = game.next["hand"]
    return {
        side: [
            _("Has opened")
            if hand and hand["sides"][side]["melded_points"]
            else _("Needs %(points)d to open") % {"points": minimum}
        ]
        for side, minimum in enumerate(game.next["opening_minimums"])
    }


def headline(game: GameDocument) -> str:
    hand, left = game.next["hand"], game.next["hands_left"]
    if hand and hand["turn"] is not None:
        return _("%(name)s to move") % {"name": game.players[hand["turn"]].name}
    return _("Hands left: %(count)d") % {"count": left} if left else ""


def figures(game: GameDocument) -> list[tuple[str, list[int]]]:
    hands = [row for row in game.rows if _is_scored(row)]
    sides = range(len(game.sides))

    def counted(member: str) -> list[int]:
        return [sum(row.details["sides"][side][member] for row in hands) for side in sides]

    outs = [sum(row.details["out"] in seats for row in hands) for seats in game.sides]
    return [
        (_("Natural canastas"), counted("natural")),
        (_("Mixed canastas"), counted("mixed")),
        (_("Red threes"), counted("red_threes")),
        (_("Times out"), outs),
    ]


def _is_scored(row: RowDocument) -> bool:
    return row.type == "hand" and row.counted


def _cell(row: RowDocument, side: int, seats: tuple[int, ...]) -> Cell:
    cards = sum(line.points for line in row.lines if line.side == side and line.code in CARD_LINES)
    # Both partners get the mark of each canasta.
    canastas = [m for m in row.marks if m.seat == seats[0] and m.code.endswith("_canasta")]
    marks = {mark.code: mark.text for mark in row.marks if mark.seat in seats}
    out = marks.get("concealed") or marks.get("went_out", "")
    return Cell(side, row.scores[side] - cards, cards, canastas, out)
