"""The columns of a sheet: who holds each total, and how they stand."""

from collections.abc import Sequence
from dataclasses import dataclass

from scorekeeper.games.documents.game import GameDocument
from scorekeeper.web.presenters import presenter_for


@dataclass(frozen=True)
class Side:
    number: int
    seats: tuple[int, ...]
    name: str
    total: int
    place: int | None
    won: bool
    badges: Sequence[str]


def sides_of(game: GameDocument) -> list[Side]:
    badges = presenter_for(game.kind).badges(game) if game.status == "playing" else {}
    return [
        Side(
            number=number,
            seats=seats,
            name=" + ".join(game.players[seat].name for seat in seats),
            total=game.totals[number],
            place=game.places[number] if game.places else None,
            won=number in game.winners,
            badges=badges.get(number, ()),
        )
        for number, seats in enumerate(game.sides)
    ]
