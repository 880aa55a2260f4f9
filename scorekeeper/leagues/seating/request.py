"""What an organiser asks for."""

from collections import Counter

from msgspec import Struct

from .errors import SeatingCode, SeatingError
from .round import Round

MAX_PLAYERS = 2000
MAX_ROUNDS = 50
MAX_TABLE_SIZE = 12


class Pin(Struct, frozen=True):
    """Holds a member at a table. It is ignored if they are absent or the round has begun."""

    member: str
    table: int
    seat: int | None = None
    """None for any seat."""
    round: int | None = None
    """None for every round."""


class Request(Struct, frozen=True, kw_only=True):
    members: tuple[str, ...]
    """Those present for the rounds still to be seated. Guests need ids too."""
    rounds: int
    """All the night's rounds, including those begun."""
    table_size: int
    table_sizes: tuple[int, ...] = ()
    """Sizes that may be mixed in to avoid byes. Leave out any that is another game, such as
    two-handed Canasta on a night of partnerships."""
    begun: tuple[Round, ...] = ()
    """Tonight's rounds that stay as they are."""
    history: tuple[Round, ...] = ()
    """The rounds of the season's other nights."""
    pins: tuple[Pin, ...] = ()
    apart: tuple[tuple[str, str], ...] = ()
    """Players who never share a table."""
    pairs: tuple[tuple[str, str], ...] = ()
    """Fixed partnerships. If there are any, everyone present needs their partner present."""
    seed: int = 0

    def check(self) -> None:
        if len(self.members) > MAX_PLAYERS:
            raise SeatingError(
                SeatingCode.TOO_MANY_PLAYERS, players=len(self.members), maximum=MAX_PLAYERS
            )
        if not (minimum := max(1, len(self.begun))) <= self.rounds <= MAX_ROUNDS:
            raise SeatingError(
                SeatingCode.BAD_ROUNDS, rounds=self.rounds, minimum=minimum, maximum=MAX_ROUNDS
            )
        for size in (self.table_size, *self.table_sizes):
            if not 2 <= size <= MAX_TABLE_SIZE:
                raise SeatingError(SeatingCode.BAD_TABLE_SIZE, size=size)
        if self.table_size not in self.sizes():
            raise SeatingError(SeatingCode.BAD_TABLE_SIZE, size=self.table_size)
        for listed in (self.members, [member for pair in self.pairs for member in pair]):
            if twice := [member for member, times in Counter(listed).items() if times > 1]:
                raise SeatingError(SeatingCode.REPEATED_PLAYER, *twice)

    def sizes(self) -> set[int]:
        """The table sizes in use. Pairs need an even table, with opponents at it."""
        sizes = {self.table_size, *self.table_sizes}
        return {size for size in sizes if size > 2 and size % 2 == 0} if self.pairs else sizes
