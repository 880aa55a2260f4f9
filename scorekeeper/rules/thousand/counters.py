"""What a paper sheet keeps beside the totals, and how each row moves it on."""

from collections.abc import Iterable

from msgspec import Struct

from scorekeeper.rules.refusals import Impossible
from scorekeeper.rules.scores import Line, Mark, Score, Standing, leaders, line, mark
from scorekeeper.rules.table import Table
from scorekeeper.rules.thousand.entries import CarryOver
from scorekeeper.rules.thousand.options import THIRD, Rules

DUMP_TRUCK = 555
_DUMPED = {"plus_555": (DUMP_TRUCK,), "both": (DUMP_TRUCK, -DUMP_TRUCK), "off": ()}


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
            raise Impossible("total_at_target", seat=seat, target=rules.target).at("totals", seat)
        if capped and total > rules.barrel_at:
            refusal = Impossible("total_above_barrel", seat=seat, barrel=rules.barrel_at)
            raise refusal.at("totals", seat)
    limits = (
        ("bolts", entry.bolts, 0 if rules.bolt_penalty == "off" else THIRD),
        ("falls", entry.falls, rules.falls_to_zero if capped else 0),
        ("tries_used", entry.tries_used, rules.barrel_tries if capped else 0),
        ("concessions", entry.concessions, 0 if rules.concession_third == "off" else THIRD),
    )
    for counter, counts, limit in limits:
        for seat, count in enumerate(counts or ()):
            if 0 < limit <= count:
                refusal = Impossible("counter_at_limit", seat=seat, counter=counter, most=limit - 1)
                raise refusal.at(counter, seat)
    tries = zip(entry.tries_used or zeros, entry.totals, strict=True)
    concessions = entry.concessions or zeros
    return Counters(
        bolts=entry.bolts or zeros,
        falls=entry.falls or zeros,
        tries_used=tuple(used if rules.on_barrel(total) else 0 for used, total in tries),
        concessions=concessions,
        has_conceded=tuple(map(bool, concessions)),
    )


class NewRow:
    """A row as it is being scored. Totals change only by `write`, so every point has its line."""

    def __init__(self, rules: Rules, standing: Standing[Counters]) -> None:
        counters = standing.counters
        self.rules = rules
        self.before = standing.totals
        self.totals = list(standing.totals)
        self.seats = range(len(self.totals))
        self.was_on_barrel = [rules.on_barrel(total) for total in self.before]
        self.bolts = list(counters.bolts)
        self.falls = list(counters.falls)
        self.tries_used = list(counters.tries_used)
        self.concessions = list(counters.concessions)
        self.has_conceded = list(counters.has_conceded)
        self.golden_left = counters.golden_left
        self.golden_made = counters.golden_made
        self.lines: list[Line] = []
        self.marks: list[Mark] = []
        self.winners: tuple[int, ...] = ()

    def write(self, lines: Iterable[Line]) -> None:
        for each in lines:
            self.lines.append(each)
            self.totals[each.side] += each.points

    def add(self, seat: int, code: str, points: int, /, **values: object) -> None:
        self.write((line(seat, code, points, **values),))

    def clear(self, seat: int, code: str, /, **values: object) -> None:
        self.add(seat, code, -self.totals[seat], total=self.totals[seat], **values)

    def mark(self, seat: int, code: str, /, **values: object) -> None:
        self.marks.append(mark(seat, code, **values))

    def fall(self, seat: int) -> None:
        """Count a fall from the barrel, whose cost has been written."""
        self.falls[seat] += 1
        self.mark(seat, "fall", count=self.falls[seat])
        if self.falls[seat] == self.rules.falls_to_zero:
            self.clear(seat, "falls_reset", falls=self.falls[seat])
            self.falls[seat] = 0

    def settle(self, declarer: int | None = None) -> None:
        """The barrel's cut and collisions, the dump truck, and the target."""
        newcomers = self._cut_at_barrel()
        if self.winners:
            return
        if newcomers and self.rules.barrel_collision == "knock_off":
            self._collide(newcomers)
        for seat, total in enumerate(self.totals):
            if total != self.before[seat] and total in _DUMPED[self.rules.dump_truck]:
                self.clear(seat, "dump_truck")
                self.mark(seat, "dump_truck")
        if declarer is not None and self.totals[declarer] >= self.rules.target:
            self.winners = (declarer,)
        elif max(self.totals) >= self.rules.target:
            self.winners = leaders(self.totals)

    def score(self) -> Score[Counters]:
        for seat, total in enumerate(self.totals):
            if not self._sits_on_barrel(seat):
                self.tries_used[seat] = 0
            else:
                self.mark(seat, "barrel", tries_used=self.tries_used[seat])
            if self.rules.locked(total) and total < self.rules.target:
                self.mark(seat, "locked")
        counters = Counters(
            tuple(self.bolts),
            tuple(self.falls),
            tuple(self.tries_used),
            tuple(self.concessions),
            tuple(self.has_conceded),
            self.golden_left,
            self.golden_made,
        )
        return Score(tuple(self.lines), counters, tuple(self.marks), self.winners)

    def _sits_on_barrel(self, seat: int) -> bool:
        return self.rules.barrel == "capped" and self.totals[seat] == self.rules.barrel_at

    def _cut_at_barrel(self) -> list[int]:
        """Returns the seats that have just got on it."""
        rules, newcomers = self.rules, []
        for seat, total in enumerate(self.totals):
            if not rules.on_barrel(total) or seat in self.winners:
                continue
            if not self.was_on_barrel[seat]:
                if rules.barrel_leap and total >= rules.target:
                    continue
                newcomers.append(seat)
            if total > rules.barrel_at:
                self.add(seat, "barrel_cut", rules.barrel_at - total, barrel=rules.barrel_at)
        return newcomers

    def _collide(self, newcomers: list[int]) -> None:
        for seat in filter(self._sits_on_barrel, self.seats):
            if len(newcomers) > 1:
                self.add(seat, "barrel_crowded", -self.rules.barrel_penalty, seats=tuple(newcomers))
            elif seat not in newcomers:
                self.add(seat, "knocked_off", -self.rules.barrel_penalty, by=newcomers[0])
            else:
                continue
            self.fall(seat)
