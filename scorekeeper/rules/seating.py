"""Who sits where. Players are opaque ids, and their names are digests of text kept elsewhere.

A seat is held by its starter, and then by each of its substitutes in the order of their rows.
"""

from collections.abc import Iterable, Iterator, Mapping
from typing import Self

from msgspec import Struct
from msgspec.structs import replace

from scorekeeper.rules.refusals import Impossible


class Substitution(Struct, frozen=True):
    seat: int
    player: str
    # None until the next hand is dealt.
    from_row: str | None
    # Of the event that recorded it.
    id: str = ""
    seq: int = 0
    # Otherwise it overrules those already recorded for later rows of its seat.
    keeps_later: bool = False


class Seating(Struct, frozen=True):
    starters: tuple[str, ...]
    # Of everyone who was ever entered, even by mistake.
    names: Mapping[str, str]
    # Those that change who holds a seat, in the order of their rows.
    substitutions: tuple[Substitution, ...] = ()
    # Also those that change nothing now, but would if another were taken back.
    recorded: tuple[Substitution, ...] = ()
    # The last event that changed a name.
    renamed_seq: int = 0

    @property
    def players(self) -> tuple[str, ...]:
        """Who holds each seat now."""
        latest = {each.seat: each.player for each in self.substitutions}
        return tuple(latest.get(seat, starter) for seat, starter in enumerate(self.starters))

    def holders(self, seat: int) -> list[str]:
        """Who has held the seat, in turn. Someone who came back is there twice."""
        later = (each.player for each in self.substitutions if each.seat == seat)
        return [self.starters[seat], *later]

    def changes(self) -> Iterator[tuple[Substitution, str]]:
        """Each substitution, with the player who leaves."""
        seated = list(self.starters)
        for each in self.substitutions:
            yield each, seated[each.seat]
            seated[each.seat] = each.player

    def seat_of(self, player: str) -> int:
        """Nobody plays in two seats."""
        for seat in range(len(self.starters)):
            if player in self.holders(seat):
                return seat
        raise Impossible("unknown_player")

    def swapped(self, one: int, other: int) -> Self:
        """The two starters trade places, also where either came back. Substitutes stay."""
        first, second = self.starters[one], self.starters[other]
        traded = {first: second, second: first}
        starters = tuple(traded.get(player, player) for player in self.starters)
        return replace(self, starters=starters)._with(
            replace(each, player=traded.get(each.player, each.player)) for each in self.recorded
        )

    def substituted(self, substitution: Substitution, name: str, place: int | None = None) -> Self:
        """With a new player. `place` is the substitution's among those recorded, if not last."""
        if substitution.player in self.names:
            raise Impossible("player_seated")
        named = replace(self, names={**self.names, substitution.player: name})
        return named._inserted(substitution, len(self.recorded) if place is None else place)

    def came_back(self, substitution: Substitution, place: int) -> Self:
        seating = self._inserted(substitution, place)
        if substitution not in seating.substitutions:
            raise Impossible("never_left")
        return seating

    def taken_back(self, substitution: str) -> Self:
        kept = [each for each in self.recorded if each.id != substitution]
        if len(kept) == len(self.recorded):
            raise Impossible("unknown_substitution")
        return self._with(kept)

    def renamed(self, player: str, name: str, seq: int = 0) -> Self:
        if player not in self.names:
            raise Impossible("unknown_player")
        return replace(self, names={**self.names, player: name}, renamed_seq=seq)

    def dealt(self, row: str) -> Self:
        """Substitutes who were waiting for a hand begin with this one."""
        if not self.recorded or self.recorded[-1].from_row:
            return self
        return self._with(replace(each, from_row=each.from_row or row) for each in self.recorded)

    def _inserted(self, substitution: Substitution, place: int) -> Self:
        return self._with((*self.recorded[:place], substitution, *self.recorded[place:]))

    def _with(self, recorded: Iterable[Substitution]) -> Self:
        recorded, in_force = tuple(recorded), []
        seated, overruled_before = list(self.starters), [0] * len(self.starters)
        for each in recorded:
            if each.seq < overruled_before[each.seat]:
                continue
            if not each.keeps_later:
                overruled_before[each.seat] = each.seq
            if each.player != seated[each.seat]:
                seated[each.seat] = each.player
                in_force.append(each)
        return replace(self, substitutions=tuple(in_force), recorded=recorded)
