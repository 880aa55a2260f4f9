"""Seating a night, and reseating the rounds that have not begun."""

import datetime as dt
from collections.abc import Collection, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import Annotated, Any
from uuid import UUID

import msgspec
from django.db.models import Max
from django.http import Http404
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _
from msgspec import UNSET, Meta, Struct, UnsetType

from scorekeeper.leagues.changes import apply, given
from scorekeeper.leagues.clubs.members import members_named
from scorekeeper.leagues.locks import (
    changing_night,
    changing_season,
    check_open,
    giving_way,
    night_closed,
)
from scorekeeper.leagues.models import LONGEST_VENUE, Member, Night, Season
from scorekeeper.leagues.nights import draws
from scorekeeper.leagues.nights.clock import MOST_MINUTES
from scorekeeper.leagues.nights.draws import Final, System, pairs_of
from scorekeeper.leagues.seasons.service import Pairs, sides_at, sizes_to_mix, usual_size
from scorekeeper.leagues.seating import (
    MAX_PLAYERS,
    MAX_ROUNDS,
    Pin,
    Request,
    Round,
)
from scorekeeper.leagues.staleness import mark_stale
from scorekeeper.plumbing.problems import Conflict, MalformedProblem, Problem, worded
from scorekeeper.plumbing.wording import plain_book
from scorekeeper.rules.fields import MOST_SEATS, Count, Id
from scorekeeper.scoresheet.phrasebook import Phrasebook


def seating_book(club_id: UUID) -> Phrasebook:
    """Words a `SeatingError` with the names of the club's members."""

    def named(ids: Sequence[str]) -> str:
        members = Member.objects.filter(club=club_id, id__in=ids).order_by("name")
        return ", ".join(member.name for member in members)

    return replace(plain_book(), formats={"members": named})


USUAL_ROUNDS = 3

TimeOfDay = Annotated[str, Meta(pattern="^([01][0-9]|2[0-3]):[0-5][0-9]$", max_length=5)]
Venue = Annotated[str, Meta(max_length=LONGEST_VENUE)]
Present = Annotated[tuple[Id, ...], Meta(max_length=MAX_PLAYERS)]
Rounds = Annotated[int, Meta(ge=1, le=MAX_ROUNDS)]
Finalists = Annotated[int, Meta(ge=2, le=MAX_PLAYERS)]
Minutes = Annotated[int, Meta(ge=1, le=MOST_MINUTES)]
TableSize = Annotated[int, Meta(ge=2, le=MOST_SEATS)]


class SeatPin(Struct, frozen=True, forbid_unknown_fields=True):
    """Holds a member at a table: in any seat and every round, unless they are given."""

    member: Id
    table: Count
    seat: Count | None = None
    round: Count | None = None


Pins = Annotated[tuple[SeatPin, ...], Meta(max_length=MAX_PLAYERS)]


class NewNight(Struct, frozen=True, forbid_unknown_fields=True):
    """Those in `apart` never share a table. Another `seed` gives another seating.

    In a season of fixed pairs, `pairs` adds tonight's partnerships with stand-ins and guests.

    With `swiss` seating, each round is drawn when the one before ends. After the `rounds`, the best
    go on to a `final`: one `table`, or a `knockout` of so many `finalists`.

    With no `members` it is only announced, and its rounds have no tables until they are given.
    `starts_at` is by the club's clock.
    """

    date: dt.date
    members: Present = ()
    rounds: Rounds = USUAL_ROUNDS
    table_size: TableSize | UnsetType = UNSET
    pins: Pins = ()
    apart: Pairs = ()
    pairs: Pairs = ()
    seed: Count = 0
    seating: System = "apart"
    final: Final = "none"
    finalists: Finalists | None = None
    round_minutes: Minutes | None = None
    starts_at: TimeOfDay | None = None
    venue: Venue = ""


class NightChange(Struct, frozen=True, forbid_unknown_fields=True):
    """`members` are those present now.

    All but `date`, `starts_at`, `venue`, `closed` and `round_minutes` reseat the rounds not begun.
    """

    date: dt.date | UnsetType = UNSET
    closed: bool | UnsetType = UNSET
    members: Present | UnsetType = UNSET
    rounds: Rounds | UnsetType = UNSET
    table_size: TableSize | UnsetType = UNSET
    pins: Pins | UnsetType = UNSET
    apart: Pairs | UnsetType = UNSET
    pairs: Pairs | UnsetType = UNSET
    seed: Count | UnsetType = UNSET
    seating: System | UnsetType = UNSET
    final: Final | UnsetType = UNSET
    finalists: Finalists | UnsetType | None = UNSET
    round_minutes: Minutes | UnsetType | None = UNSET
    starts_at: TimeOfDay | UnsetType | None = UNSET
    venue: Venue | UnsetType = UNSET


def open_night(season: Season, new: NewNight) -> Night:
    """The search runs before the transaction, so that no table's scoring waits for it."""
    check_open(season)
    night, fields = draft_night(season, new), _stored(new)
    with changing_season(season) as latest:
        if _seating_rules(latest) != _seating_rules(season):
            raise _changed_meanwhile()
        check_people(night, fields)
        night.save()
        mark_stale(season.id)
    return night


def draft_night(season: Season, new: NewNight) -> Night:
    """Seated, but not saved."""
    night = Night(season=season, table_size=usual_size(season))
    _seat(night, _stored(new), begun=0)
    return night


def change_night(night: Night, change: NightChange) -> None:
    """As in `open_night`. The search is void if anything that it relied on has changed since."""
    night, fields = night.whole(), _stored(change)
    plain = {
        name: fields.pop(name)
        for name in ("date", "starts_at", "venue", "closed", "round_minutes")
        if name in fields
    }
    needs_open = bool(plain.get("closed", True) and (fields or plain.keys() - {"closed"}))
    check_open(night.season)
    if night.closed and needs_open:
        raise night_closed()
    begun = rounds_begun(night)
    relied_on = _grounds(night, begun)
    if fields:
        _seat(night, fields, begun)
    with changing_night(night, even_closed=not needs_open) as latest:
        if fields and _grounds(latest, rounds_begun(latest)) != relied_on:
            raise _changed_meanwhile()
        check_people(night, fields)
        apply(plain, night)
        night.save(update_fields=[*plain, *fields, *(["rounds"] if fields else [])])
        mark_stale(night.season_id)


def delete_night(night: Night) -> None:
    with changing_night(night) as night:
        if night.games.exists():
            raise Conflict(_("This night has games. Take back its rounds, or purge them first."))
        night.delete()
        mark_stale(night.season_id)


def rounds_begun(night: Night) -> int:
    """A round has begun once one of its tables, or a later round's, has opened its game."""
    last: int | None = night.games.aggregate(last=Max("round"))["last"]
    return 0 if last is None else last + 1


def draw_next_round(night: Night) -> None:
    """If it waits for results, and they are in. Whoever comes second finds that it is done."""
    while True:
        night = night.whole()
        begun = rounds_begun(night)
        if night.closed or night.season.closed or not draws.is_due(night, begun):
            return
        relied_on = _grounds(night, begun)
        _seat(night, {}, begun)
        with changing_night(night) as latest:
            if _grounds(latest, rounds_begun(latest)) == relied_on:
                night.save(update_fields=["rounds"])
                return


def draw_what_is_due(season_id: UUID) -> None:
    """After a result. If a round cannot be drawn, whoever tries to begin it is told why."""
    nights = Night.objects.filter(season=season_id, closed=False)
    for night in nights.exclude(system="apart", final="none").only("id"):
        with suppress(Problem, Http404):
            draw_next_round(night)


def check_drawn(night: Night, number: int) -> None:
    """Before a round is begun, so that none begins on a draw that a correction has outdated."""
    if not night.members:
        raise Conflict(gettext("Nobody is ticked for this night yet."))
    if night.system == "apart" and night.final == "none":
        return
    draw_next_round(night)
    if any(not each.tables for each in night.whole().seating[number : number + 1]):
        raise Conflict(gettext("This round is drawn when every table of the one before has ended."))


def _stored(body: NewNight | NightChange) -> dict[str, Any]:
    """The fields that were sent, as the model names them."""
    return {"system" if name == "seating" else name: value for name, value in given(body).items()}


def _grounds(night: Night, begun: int) -> tuple[object, ...]:
    """All that a reseat starts from. Other nights are left out: they only make it better."""
    wishes = (night.pins, night.apart, night.pairs, night.table_size, night.seed)
    shape = (night.system, night.final, night.finalists)
    return begun, night.members, night.rounds, wishes, shape, _seating_rules(night.season)


def _seating_rules(season: Season) -> tuple[object, ...]:
    return season.preset, season.rules, season.table_sizes, season.pairs


def _changed_meanwhile() -> Conflict:
    return Conflict(gettext("The night changed while it was being reseated. Try again."))


def _seat(night: Night, fields: dict[str, Any], begun: int) -> None:
    season, rounds = night.season, fields.get("rounds", night.heats)
    _check_final_stands(night, fields, begun)
    apply({name: value for name, value in fields.items() if name != "rounds"}, night)
    check_people(night, fields)
    if not night.members and not night.attendees:
        sides_at(season, night.table_size, "table_size")
        night.seating = (Round(()),) * rounds
        return
    others = season.nights.exclude(id=night.id).order_by("date", "created_at").only("rounds")
    request = Request(
        members=tuple(night.members),
        rounds=rounds,
        table_size=night.table_size,
        table_sizes=sizes_to_mix(season, night.table_size),
        begun=night.seating[:begun],
        history=tuple(each for other in others for each in other.seating),
        pins=msgspec.convert(night.pins, tuple[Pin, ...]),
        apart=tuple((one, other) for one, other in night.apart),
        pairs=pairs_of(night),
        seed=night.seed,
    )
    with worded(seating_book(season.club_id)), giving_way():
        night.seating = draws.seat(night, request)


def _check_final_stands(night: Night, fields: dict[str, Any], begun: int) -> None:
    now = {"rounds": night.heats, "table_size": night.table_size, "final": night.final}
    if night.final == "knockout":
        now["finalists"] = night.finalists
    for name, value in now.items():
        if begun > night.heats and fields.get(name, value) != value:
            raise Conflict(gettext("The final has begun. Take it back to change this."), field=name)


def check_people(night: Night, fields: Collection[str]) -> None:
    if night.pairs and not night.season.pairs:
        raise MalformedProblem(_("This season has no fixed pairs."), field="pairs")
    named = {
        "members": night.members,
        "pins": sorted({pin["member"] for pin in night.pins}),
        "apart": sorted({member for two in night.apart for member in two}),
        "pairs": [member for pair in night.pairs for member in pair],
    }
    for field, ids in named.items():
        if field in fields:
            members_named(night.season.club_id, ids, field)
