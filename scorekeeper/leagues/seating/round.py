"""One round of a night."""

from collections import Counter
from collections.abc import Iterable
from itertools import combinations

from msgspec import Struct

from .errors import SeatingCode, SeatingError


class Round(Struct, frozen=True):
    tables: tuple[tuple[str, ...], ...]
    """Each table's members by seat. Seat 0 deals first, and fixed partners sit opposite."""
    byes: tuple[str, ...] = ()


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

    return Round(tuple(map(moved, round_.tables)), moved(round_.byes))


def repeated_pairs(rounds: Iterable[Round], pairs: Iterable[tuple[str, str]] = ()) -> int:
    """How many times two players, other than fixed partners, share a table again."""
    partners = {tuple(sorted(pair)) for pair in pairs}
    met = Counter(
        two for each in rounds for table in each.tables for two in combinations(sorted(table), 2)
    )
    return sum(times - 1 for two, times in met.items() if two not in partners)
