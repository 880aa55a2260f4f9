"""Seats at a table, and above all who has the first dealer's."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from random import Random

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
