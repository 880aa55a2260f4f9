"""Thousand as it is written on paper."""

from dataclasses import dataclass

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from scorekeeper.games.documents.game import GameDocument
from scorekeeper.plumbing.wording import plain_book
from scorekeeper.scoresheet.rows import MarkDocument, RowDocument

_CALLS = ("contract_made", "contract_failed", "concession", "cross")


@dataclass(frozen=True)
class Cell:
    seat: int
    total: int
    score: int
    # How this player's contract ended, if it was theirs.
    call: MarkDocument | None
    marks: list[MarkDocument]

    @property
    def shows_score(self) -> bool:
        """A ringed contract speaks for itself, unless something else moved the total."""
        return self.score != 0 and not (
            self.call and abs(self.score) == self.call.values["contract"]
        )


def sheet(game: GameDocument) -> list[tuple[RowDocument, list[Cell]]]:
    """A row that scores nothing has no cells."""
    return [(row, _cells(row)) for row in game.rows]


def _cells(row: RowDocument) -> list[Cell]:
    if not row.counted or row.type in ("finish", "abandon"):
        return []
    cells = []
    for seat, total in enumerate(row.totals):
        marks = [mark for mark in row.marks if mark.seat == seat]
        call = next((mark for mark in marks if mark.code in _CALLS), None)
        others = [mark for mark in marks if mark is not call]
        cells.append(Cell(seat, total, row.scores[seat], call, others))
    return cells


def badges(game: GameDocument) -> dict[int, list[str]]:
    found: dict[int, list[str]] = {player.seat: [] for player in game.players}
    for each in game.next["barrel"]:
        left = each["tries_left"]
        found[each["seat"]].append(
            _("On the barrel")
            if left is None
            else ngettext("Barrel: %(left)s try", "Barrel: %(left)s tries", left) % {"left": left}
        )
    for seat in game.next["locked"]:
        found[seat].append(_("On the barrel"))
    for seat, count in enumerate(game.next["bolts"]):
        if count:
            found[seat].append(ngettext("%(n)s bolt", "%(n)s bolts", count) % {"n": count})
    return found


def headline(game: GameDocument) -> str:
    hand = game.next["hand"] or {}
    parts = [_("Golden hand")] if game.next["golden"] else []
    if call := hand.get("contract") or hand.get("highest_bid"):
        text = _("%(name)s plays %(points)s") if hand["contract"] else _("%(name)s bids %(points)s")
        parts.append(text % {"name": game.players[call["seat"]].name, "points": call["points"]})
        if call["dark"]:
            parts.append(_("Dark"))
    if hand.get("trump"):
        parts.append(_("Trump: %(suit)s") % {"suit": plain_book().suit(hand["trump"])})
    return " · ".join(parts)
