"""Who is ranked: members, or fixed pairs."""

from collections.abc import Iterable, Sequence

from .result import Side


class Roster:
    """Says which rows of the table a side plays for."""

    def __init__(self, pairs: Iterable[tuple[str, str]]) -> None:
        self.members: dict[str, tuple[str, ...]] = {}
        self._pair_of = {member: self._enrol(pair) for pair in pairs for member in pair}

    def rows(self, sides: Sequence[Side], places: Sequence[int]) -> list[list[str | None]]:
        """Each side's rows, with None for a guest.

        Two members merged into one may have sat at the same table. Only their better place
        counts, and the other seat is a guest's.
        """
        rows: list[list[str | None]] = [[] for _ in sides]
        seen: set[str | None] = set()
        for index in sorted(range(len(sides)), key=places.__getitem__):
            for row in self._rows_of(sides[index]):
                rows[index].append(None if row in seen else row)
                seen.add(row)
        return rows

    def _rows_of(self, side: Side) -> Sequence[str | None]:
        if not self._pair_of:
            for member in side.members:
                if member is not None and member not in self.members:
                    self._enrol([member])
            return side.members
        # A stand-in plays for the pair. A side with nobody from a fixed pair is its own pair.
        members = [member for member in side.members if member is not None]
        pairs = {self._pair_of[member] for member in members if member in self._pair_of}
        if pairs:
            return sorted(pairs)
        return [self._enrol(members) if members else None]

    def _enrol(self, members: Iterable[str]) -> str:
        in_order = tuple(sorted(set(members)))
        row = "+".join(in_order)
        self.members[row] = in_order
        return row
