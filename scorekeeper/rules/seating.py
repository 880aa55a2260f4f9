"""Who sits where. Players are opaque ids, and their names are digests of text kept elsewhere."""

from collections.abc import Mapping
from typing import Self

from msgspec import Struct
from msgspec.structs import replace

from scorekeeper.rules.refusals import Impossible


class Substitution(Struct, frozen=True):
    seat: int
    player: str
    # None until the next hand is dealt.
    from_row: str | None


class Seating(Struct, frozen=True):
    starters: tuple[str, ...]
    names: Mapping[str, str]
    substitutions: tuple[Substitution, ...] = ()

    @property
    def players(self) -> tuple[str, ...]:
        """Who holds each seat now."""
        latest = {each.seat: each.player for each in self.substitutions}
        return tuple(latest.get(seat, starter) for seat, starter in enumerate(self.starters))

    def swapped(self, one: int, other: int) -> Self:
        starters = list(self.starters)
        starters[one], starters[other] = starters[other], starters[one]
        return replace(self, starters=tuple(starters))

    def substituted(self, substitution: Substitution, name: str) -> Self:
        if substitution.player in self.names:
            raise Impossible("player_seated")
        return replace(
            self,
            names={**self.names, substitution.player: name},
            substitutions=(*self.substitutions, substitution),
        )

    def renamed(self, player: str, name: str) -> Self:
        if player not in self.names:
            raise Impossible("unknown_player")
        return replace(self, names={**self.names, player: name})

    def dealt(self, row: str) -> Self:
        """Substitutes who were waiting for a hand begin with this one."""
        begun = (replace(each, from_row=each.from_row or row) for each in self.substitutions)
        return replace(self, substitutions=tuple(begun))
