"""A round's clock. It ends no game: when it runs out, the tables finish the hand they are on."""

import datetime as dt
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Annotated
from uuid import UUID

import msgspec
from django.utils import timezone
from django.utils.translation import gettext as _
from msgspec import Meta, Struct

from scorekeeper.leagues.locks import changing_night
from scorekeeper.leagues.models import Night, Season, SeasonGame
from scorekeeper.plumbing.problems import Conflict, MalformedProblem
from scorekeeper.rules.fields import Count

MOST_MINUTES = 24 * 60
# A short round is warned in its last quarter instead.
WARNING = dt.timedelta(minutes=5)


class Clock(Struct):
    """As a night stores it. `extra` is minutes by table."""

    started_at: dt.datetime
    extra: dict[int, int] = {}


class ExtraTime(Struct, frozen=True, forbid_unknown_fields=True):
    """All the minutes that one table has beyond the others, so 0 takes them away."""

    table: Count
    extra_minutes: Annotated[int, Meta(ge=0, le=MOST_MINUTES)]


class RoundClock(Struct, frozen=True):
    """The round's time is up at `ends_at`, and a table in `extra` has so many minutes more."""

    round: int
    ends_at: dt.datetime
    warns_at: dt.datetime
    extra: list[ExtraTime]


class ClockDocument(Struct, frozen=True):
    """`clock` is null unless one is running. Count from `now`: a phone's own time may be wrong."""

    now: dt.datetime
    clock: RoundClock | None


def clock_of(night: Night, number: int, table: int | None = None) -> RoundClock | None:
    """With `table`, that table's own times."""
    clock = _clocks(night).get(number)
    if clock is None or night.round_minutes is None:
        return None
    length = dt.timedelta(minutes=night.round_minutes)
    extra = [ExtraTime(*each) for each in sorted(clock.extra.items()) if each[1]]
    ends_at = clock.started_at + length
    if table is not None:
        ends_at, extra = ends_at + dt.timedelta(minutes=clock.extra.get(table, 0)), []
    return RoundClock(number, ends_at, ends_at - min(WARNING, length / 4), extra)


def in_extra_time(night: Night, number: int) -> list[int]:
    """The tables that were given extra time, and have not used it up."""
    clock = clock_of(night, number)
    if clock is None:
        return []
    over = timezone.now() - clock.ends_at
    return [one.table for one in clock.extra if over < dt.timedelta(minutes=one.extra_minutes)]


def game_clock(game_id: UUID) -> ClockDocument:
    placed = SeasonGame.objects.filter(game=game_id, game__status="playing").first()
    if placed and placed.match_id:
        # Only a match's first game has a round and a table.
        placed = SeasonGame.objects.filter(match=placed.match_id).exclude(round=None).first()
    if placed is None or placed.round is None or placed.night_id is None:
        return ClockDocument(timezone.now(), None)
    night = Night.objects.only("clocks", "round_minutes").filter(id=placed.night_id).first()
    clock = clock_of(night, placed.round, placed.table) if night else None
    return ClockDocument(timezone.now(), clock)


def season_clock(season: Season) -> ClockDocument:
    """Of the round that was started last, at the latest night that is being played."""
    playing = season.games.filter(game__status="playing").values("night")
    nights = season.nights.filter(closed=False, id__in=playing).exclude(round_minutes=None)
    night = nights.only("season", "clocks", "round_minutes").order_by("date", "created_at").last()
    if night is None or not (clocks := _clocks(night)):
        return ClockDocument(timezone.now(), None)
    latest = max(clocks, key=lambda number: clocks[number].started_at)
    over = night.games.filter(round__gt=latest).exists()
    return ClockDocument(timezone.now(), None if over else clock_of(night, latest))


def start(night: Night, number: int, *, again: bool = False) -> None:
    """For a round that has begun. Unless `again`, a clock that is running runs on."""
    if night.round_minutes is None:
        if again:
            raise Conflict(_("This night has no clock. Give it the minutes in a round first."))
        return
    with _changing(night) as clocks:
        if not night.games.filter(round=number).exists():
            raise Conflict(_("Begin the round first. That starts its clock."))
        if again or number not in clocks:
            clocks[number] = Clock(timezone.now().replace(microsecond=0))


def stop(night: Night, number: int) -> None:
    if number in _clocks(night):
        with _changing(night) as clocks:
            clocks.pop(number, None)


def give_extra_time(night: Night, number: int, wanted: ExtraTime) -> None:
    with _changing(night) as clocks:
        if number not in clocks:
            raise Conflict(_("This round’s clock has not been started."))
        if not night.games.filter(round=number, table=wanted.table).exists():
            raise MalformedProblem(_("This table has not begun the round."), field="table")
        clocks[number].extra[wanted.table] = wanted.extra_minutes


@contextmanager
def _changing(night: Night) -> Iterator[dict[int, Clock]]:
    with changing_night(night) as night:
        clocks = _clocks(night)
        yield clocks
        night.clocks = msgspec.to_builtins(clocks, str_keys=True)
        night.save(update_fields=["clocks"])


def _clocks(night: Night) -> dict[int, Clock]:
    return msgspec.convert(night.clocks, dict[int, Clock], str_keys=True)
