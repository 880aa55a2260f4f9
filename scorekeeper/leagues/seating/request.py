"""What an organiser asks for, and why it may be refused."""

from collections import Counter
from collections.abc import Iterable, Sequence
from enum import StrEnum
from itertools import combinations

from msgspec import Struct, structs

from scorekeeper.rules.messages import Message, message
from scorekeeper.rules.refusals import Refusal


class SeatingCode(StrEnum):
    """Beside each code, the `values` that come with it."""

    TOO_FEW_PLAYERS = "too_few_players"  # players, minimum
    TOO_FEW_FINALISTS = "too_few_finalists"  # players, finalists
    TOO_MANY_PLAYERS = "too_many_players"  # players, maximum
    BAD_ROUNDS = "bad_rounds"  # rounds, minimum, maximum
    BAD_TABLE_SIZE = "bad_table_size"  # size
    REPEATED_PLAYER = "repeated_player"
    UNKNOWN_PLAYER = "unknown_player"
    ALREADY_SEATED = "already_seated"
    UNPAIRED_PLAYER = "unpaired_player"
    NO_SUCH_SEAT = "no_such_seat"
    CONFLICTING_PINS = "conflicting_pins"
    CANNOT_KEEP_APART = "cannot_keep_apart"


class SeatingError(Refusal, ValueError):
    """`members` are the ids of those concerned. Its phrasebook needs a format that names them."""

    section, answer = "seating", "impossible"
    code: SeatingCode

    def __init__(self, code: SeatingCode, *members: str, **values: int) -> None:
        super().__init__(code, "", dict(values))
        self.args = (code, *members)
        self.members = members

    def extras(self) -> dict[str, object]:
        return {"rule": self.code, "members": self.members}

    def place(self) -> Message | None:
        return message("seating.concerning", members=self.members) if self.members else None

    def __str__(self) -> str:
        details = [*self.members, *(f"{name}={value}" for name, value in self.values.items())]
        return f"{self.code}: {', '.join(details)}"


class Round(Struct, frozen=True, omit_defaults=True):
    """One that is still to be drawn has no tables."""

    tables: tuple[tuple[str, ...], ...]
    """Each table's members by seat. Seat 0 deals first, and fixed partners sit opposite."""
    byes: tuple[str, ...] = ()
    stage: int = 0
    """Which round of the night's final it is, from 1. It is 0 in a round for everyone."""
    drawn_on: str = ""
    """If it was drawn on the standings, a digest of them."""


def swap_players(
    round_: Round, one: str, other: str, pairs: Iterable[tuple[str, str]] = ()
) -> Round:
    """Exchange two players' seats, or a seat and a bye. Fixed partners move with them."""
    present = set(round_.byes).union(*round_.tables)
    exchanges = [(one, other)]
    partner = {a: b for pair in pairs for a, b in (pair, pair[::-1])}
    if one in partner and other in partner:
        exchanges.append((partner[one], partner[other]))
    moves = {a: b for exchange in exchanges for a, b in (exchange, exchange[::-1])}
    if absent := [member for member in moves if member not in present]:
        raise SeatingError(SeatingCode.UNKNOWN_PLAYER, *absent)

    def moved(members: tuple[str, ...]) -> tuple[str, ...]:
        return tuple(moves.get(member, member) for member in members)

    return structs.replace(round_, tables=tuple(map(moved, round_.tables)), byes=moved(round_.byes))


def add_latecomers(
    round_: Round, late: Sequence[str], pairs: Iterable[tuple[str, str]] = (), *, bye: bool = False
) -> Round:
    """With one more table, which those who sat out may join, or else with more byes."""
    placed = set(round_.byes if bye else ()).union(*round_.tables)
    if twice := [member for member in late if member in placed]:
        raise SeatingError(SeatingCode.ALREADY_SEATED, *twice)
    if bye:
        return structs.replace(round_, byes=tuple(sorted([*round_.byes, *late])))
    if partner := {a: b for pair in pairs for a, b in (pair, pair[::-1])}:
        if alone := [member for member in late if partner.get(member) not in late]:
            raise SeatingError(SeatingCode.UNPAIRED_PLAYER, *alone)
        firsts = [member for at, member in enumerate(late) if partner[member] not in late[:at]]
        late = [*firsts, *map(partner.__getitem__, firsts)]
    byes = tuple(member for member in round_.byes if member not in late)
    return structs.replace(round_, tables=(*round_.tables, tuple(late)), byes=byes)


def repeated_pairs(rounds: Iterable[Round], pairs: Iterable[tuple[str, str]] = ()) -> int:
    """How many times two players, other than fixed partners, share a table again."""
    partners = {tuple(sorted(pair)) for pair in pairs}
    met = Counter(
        two for each in rounds for table in each.tables for two in combinations(sorted(table), 2)
    )
    return sum(times - 1 for two, times in met.items() if two not in partners)


def plan_tables(players: int, table_size: int, table_sizes: Iterable[int] = ()) -> tuple[int, ...]:
    """Each table's size, largest first: fewest byes, then most players at `table_size`."""
    sizes = sorted({table_size, *table_sizes})
    # For each number that can be seated exactly: (players at other sizes, tables, last table).
    best = {0: (0, 0, 0)}
    for seated in range(1, players + 1):
        ways = [
            (rest[0] + (size != table_size) * size, rest[1] + 1, size)
            for size in sizes
            if (rest := best.get(seated - size))
        ]
        if ways:
            best[seated] = min(ways)
    seated = max(best)
    if not seated:
        raise SeatingError(SeatingCode.TOO_FEW_PLAYERS, players=players, minimum=sizes[0])
    tables = []
    while seated:
        tables.append(best[seated][2])
        seated -= tables[-1]
    return tuple(sorted(tables, reverse=True))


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
