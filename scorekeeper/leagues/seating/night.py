"""Seating a night, step by step."""

from collections.abc import Iterator, Sequence
from itertools import combinations
from random import Random

from .cyclic import Tables
from .draw import draw
from .errors import SeatingCode, SeatingError
from .field import Field
from .pins import Pins
from .request import Request
from .round import Round
from .search import improve
from .seats import arrange, choose_dealers, may_deal
from .sizes import plan_tables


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
        _check_apart(field, rounds)
    return (*request.begun, *_take_seats(field, rounds, pins, random))


def _check_apart(field: Field, rounds: list[Tables]) -> None:
    for tables in rounds:
        for table in tables:
            for two in combinations(sorted(table), 2):
                if two in field.apart:
                    raise SeatingError(SeatingCode.CANNOT_KEEP_APART, *field.apart[two])


def _take_seats(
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
