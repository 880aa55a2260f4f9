"""Ratings, by openskill's Bradley-Terry model."""

from collections.abc import Sequence

from openskill.models import BradleyTerryFull, BradleyTerryFullRating


class _Table(list[list[BradleyTerryFullRating]]):
    """`rate` begins with a deep copy, which is most of its cost. No old rating is needed here."""

    def __deepcopy__(self, memo: object) -> list[list[BradleyTerryFullRating]]:
        return list(self)


class Ratings:
    """Every row's rating so far. Feed it the games in the order they were played."""

    def __init__(self) -> None:
        # Not Plackett-Luce, which can give third place the same gain as two joint winners.
        self._model = BradleyTerryFull()
        self._ratings: dict[str | None, BradleyTerryFullRating] = {}

    def play(self, rows: Sequence[Sequence[str | None]], places: Sequence[int]) -> None:
        """A guest (None) is rated as a newcomer every time."""
        before = [[self._ratings.get(row) or self._model.rating() for row in side] for side in rows]
        after = self._model.rate(_Table(before), ranks=list(places))
        for side, ratings in zip(rows, after, strict=True):
            self._ratings.update(zip(side, ratings, strict=True))
        self._ratings.pop(None, None)

    def of(self, row: str) -> float:
        return (self._ratings.get(row) or self._model.rating()).ordinal()
