"""Pinochle's paper sheet, and the running totals by which a player decides to declare out."""

from dataclasses import dataclass

from django.utils.translation import gettext as _

from scorekeeper.games.documents.game import GameDocument
from scorekeeper.scoresheet.rows import MarkDocument, RowDocument
from scorekeeper.web.templatetags.web import points, suit_sign

SEATS = (0, 1)


@dataclass(frozen=True)
class Cell:
    """One player's hand, or as much of it as has been played."""

    seat: int
    melds: int
    # None while nobody has counted them.
    cards: int | None
    total: int
    claim: MarkDocument | None = None


@dataclass(frozen=True)
class SheetLine:
    row: RowDocument
    # Empty unless the row is a scored hand or the one in play.
    cells: list[Cell]
    risen_to: int | None


def sheet(game: GameDocument) -> list[SheetLine]:
    return [SheetLine(row, _cells(game, row), _risen_to(row)) for row in game.rows]


def badges(game: GameDocument) -> dict[int, list[str]]:
    hand, target = game.next["hand"], game.next["target"]
    if hand:
        text = _("%(total)s so far") if hand["tricks_played"] else _("%(total)s with melds")
        return {seat: [text % {"total": points(hand["running_totals"][seat])}] for seat in SEATS}
    return {
        seat: [_("%(points)d short of the target") % {"points": target - total}]
        for seat, total in enumerate(game.totals)
        if target and total < target
    }


def headline(game: GameDocument) -> str:
    hand, target = game.next["hand"], game.next["target"]
    parts = [_("Playing to %(target)d") % {"target": target} if target else _("One deal decides")]
    if hand and hand["trump"]:
        parts.append(_("Trump: %(suit)s") % {"suit": suit_sign(hand["trump"])})
    if hand and hand["stock_empty"]:
        parts.append(_("The stock is empty"))
    return " · ".join(parts)


def figures(game: GameDocument) -> list[tuple[str, list[int]]]:
    hands = [_cells(game, row) for row in game.rows if row.type == "hand" and row.counted]
    return [
        (_("For melds"), [sum(cells[seat].melds for cells in hands) for seat in SEATS]),
        (_("For cards won"), [sum(cells[seat].cards or 0 for cells in hands) for seat in SEATS]),
    ]


def _cells(game: GameDocument, row: RowDocument) -> list[Cell]:
    if row.type == "hand" and row.counted:
        return [_scored(row, seat) for seat in SEATS]
    if game.status != "playing" or not game.open_hand or game.open_hand.row != row.id:
        return []
    hand = game.next["hand"]
    cards = hand["card_points"] if hand["tricks_played"] else (None, None)
    return [Cell(s, hand["meld_points"][s], cards[s], hand["running_totals"][s]) for s in SEATS]


def _scored(row: RowDocument, seat: int) -> Cell:
    melds = row.details["meld_points"][seat]
    claim = next((m for m in row.marks if m.seat == seat and m.code.startswith("claim_")), None)
    return Cell(seat, melds, row.scores[seat] - melds, row.totals[seat], claim)


def _risen_to(row: RowDocument) -> int | None:
    return next((line.values["target"] for line in row.lines if line.code == "target_raised"), None)
