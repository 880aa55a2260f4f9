"""What a paper sheet keeps beside the totals."""

from msgspec import Struct

from scorekeeper.rules.refusals import Impossible
from scorekeeper.rules.table import Table
from scorekeeper.rules.thousand.entries import CarryOver
from scorekeeper.rules.thousand.options import THIRD, Rules


class Counters(Struct, frozen=True):
    """Each tuple is per seat. Being on the barrel needs no counter: the total shows it."""

    bolts: tuple[int, ...]
    falls: tuple[int, ...]
    tries_used: tuple[int, ...]
    # Those that count towards a third, and whether there has ever been one.
    concessions: tuple[int, ...]
    has_conceded: tuple[bool, ...]
    golden_left: int = 0
    golden_made: bool = False


def opening_counters(table: Table[Rules]) -> Counters:
    zeros = (0,) * table.seats
    golden_hands = table.seats if table.rules.golden_round else 0
    return Counters(zeros, zeros, zeros, zeros, (False,) * table.seats, golden_hands)


def carried_counters(table: Table[Rules], entry: CarryOver) -> Counters:
    rules, zeros = table.rules, (0,) * table.seats
    capped = rules.barrel == "capped"
    for seat, total in enumerate(entry.totals):
        if total >= rules.target:
            raise Impossible("total_at_target", seat=seat, target=rules.target)
        if capped and total > rules.barrel_at:
            raise Impossible("total_above_barrel", seat=seat, barrel=rules.barrel_at)
    limits = (
        ("bolts", entry.bolts, 0 if rules.bolt_penalty == "off" else THIRD),
        ("falls", entry.falls, rules.falls_to_zero if capped else 0),
        ("tries_used", entry.tries_used, rules.barrel_tries if capped else 0),
        ("concessions", entry.concessions, 0 if rules.concession_third == "off" else THIRD),
    )
    for counter, counts, limit in limits:
        for seat, count in enumerate(counts or ()):
            if 0 < limit <= count:
                raise Impossible("counter_at_limit", seat=seat, counter=counter, most=limit - 1)
    tries = zip(entry.tries_used or zeros, entry.totals, strict=True)
    concessions = entry.concessions or zeros
    return Counters(
        bolts=entry.bolts or zeros,
        falls=entry.falls or zeros,
        tries_used=tuple(used if rules.on_barrel(total) else 0 for used, total in tries),
        concessions=concessions,
        has_conceded=tuple(map(bool, concessions)),
    )
