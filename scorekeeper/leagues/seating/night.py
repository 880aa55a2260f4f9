"""Seating a night, step by step, down to who has the first dealer's seat."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from itertools import combinations
from random import Random

from scorekeeper.leagues.seating.cyclic import Tables
from scorekeeper.leagues.seating.draw import Field, Pins, draw
from scorekeeper.leagues.seating.request import (
    Request,
    Round,
    SeatingCode,
    SeatingError,
    plan_tables,
)
from scorekeeper.leagues.seating.search import improve

Unit = tuple[str, ...]
MAX_HANDOVERS = 20_000


def may_deal(table: Sequence[Unit], seat_of: Mapping[str, int]) -> list[str]:
    members = [member for unit in table for member in unit]
    pinned = [member for member in members if seat_of.get(member) == 0]
    return pinned or [member for member in members if member not in seat_of]


def choose_dealers(candidates: Sequence[Sequence[str]], first_deals: Counter[str]) -> list[str]:
    """A first dealer for each table of the night, from those who have dealt first least.

    If a table's candidates have all had their turn, one may hand an earlier table of theirs to
    someone who has not. Looking along such chains makes the turns as even as they can be.
    """
    deals = first_deals.copy()
    dealers: dict[int, str] = {}
    tables_of: defaultdict[str, list[int]] = defaultdict(list)
    reach = MAX_HANDOVERS // len(candidates)
    for table, members in enumerate(candidates):
        would_deal = dict.fromkeys(members, table)
        queue = list(members)
        for member in queue:
            if len(queue) > reach:
                break
            for earlier in tables_of[member]:
                for other in candidates[earlier]:
                    if other not in would_deal:
                        would_deal[other] = earlier
                        queue.append(other)
        member = min(queue, key=deals.__getitem__)
        deals[member] += 1
        while (taken := would_deal[member]) != table:
            tables_of[member].append(taken)
            member, dealers[taken] = dealers[taken], member
            tables_of[member].remove(taken)
        tables_of[member].append(table)
        dealers[table] = member
    return list(dealers.values())


def arrange(
    table: Sequence[Unit], dealer: str, seat_of: Mapping[str, int], random: Random
) -> tuple[str, ...]:
    """Members by seat: the dealer first, pins where they belong, partners opposite."""
    size = sum(map(len, table))
    fixed = {member: seat_of[member] for unit in table for member in unit if member in seat_of}
    fixed[dealer] = 0
    free = random.sample(range(size), size)
    seats: dict[int, str] = {}
    for unit in sorted(table, key=fixed.keys().isdisjoint):
        first, *partners = sorted(unit, key=lambda member: member not in fixed)
        seat = fixed[first] if first in fixed else next(one for one in free if one not in seats)
        seats[seat] = first
        for partner in partners:
            seats[(seat + size // 2) % size] = partner
    return tuple(seats[seat] for seat in range(size))


def seat_night(request: Request) -> tuple[Round, ...]:
    """All the night's rounds: those begun, unchanged, then the best seating found for the rest."""
    request.check()
    if len(request.begun) == request.rounds:
        return request.begun
    field = Field(request)
    sizes = plan_tables(len(request.members), request.table_size, request.sizes())
    to_seat = range(len(request.begun), request.rounds)
    pins = [Pins(request.pins, round_, sizes, field) for round_ in to_seat]
    random = Random(request.seed)
    rounds = draw(field, [size // field.width for size in sizes], pins, random)
    rounds = improve(field, rounds, [pinned.table_of for pinned in pins], random)
    if field.apart:
        check_apart(field, rounds)
    return (*request.begun, *take_seats(field, rounds, pins, random))


def check_apart(field: Field, rounds: list[Tables]) -> None:
    for tables in rounds:
        for table in tables:
            for two in combinations(sorted(table), 2):
                if two in field.apart:
                    raise SeatingError(SeatingCode.CANNOT_KEEP_APART, *field.apart[two])


def take_seats(
    field: Field, rounds: list[Tables], pins: Sequence[Pins], random: Random
) -> Iterator[Round]:
    night = [[[field.units[unit] for unit in table] for table in tables] for tables in rounds]
    candidates = [
        may_deal(table, pinned.seat_of)
        for tables, pinned in zip(night, pins, strict=True)
        for table in tables
    ]
    dealers = iter(choose_dealers(candidates, field.first_deals))
    for tables, pinned in zip(night, pins, strict=True):
        seated = tuple(arrange(table, next(dealers), pinned.seat_of, random) for table in tables)
        yield Round(seated, tuple(sorted(set(field.unit_of).difference(*seated))))
