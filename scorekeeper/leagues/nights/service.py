"""Seating a night, and reseating the rounds that have not begun."""

import datetime as dt
import hashlib
from collections.abc import Collection, Iterable, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import Annotated, Any
from uuid import UUID

import msgspec
from django.db.models import Max
from django.http import Http404
from django.utils.formats import localize
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _
from msgspec import UNSET, Meta, Struct, UnsetType

from scorekeeper.leagues.changes import apply, given
from scorekeeper.leagues.clubs.documents import by_name, people_of
from scorekeeper.leagues.clubs.members import members_named
from scorekeeper.leagues.locks import (
    changing_night,
    changing_season,
    check_open,
    giving_way,
    night_closed,
)
from scorekeeper.leagues.models import LONGEST_VENUE, Night, Season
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
    add_latecomers,
)
from scorekeeper.leagues.staleness import mark_stale
from scorekeeper.plumbing.problems import (
    Conflict,
    MalformedProblem,
    NotFound,
    Problem,
    Stale,
    worded,
)
from scorekeeper.plumbing.wording import plain_book
from scorekeeper.rules.fields import MOST_SEATS, Count, Id
from scorekeeper.scoresheet.phrasebook import Phrasebook


def seating_book(club_id: UUID) -> Phrasebook:
    """Words a `SeatingError` with the names of the club's members."""

    return replace(plain_book(), formats={"members": partial(_names, club_id)})


def _names(club_id: UUID, ids: Iterable[str]) -> str:
    people = people_of(club_id)
    return ", ".join(member.label for member in by_name(people[each] for each in ids))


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
    With `refuse_duplicate`, another night of the season on that date is a conflict.

    With `swiss` seating, each round is drawn when the one before ends. After the `rounds`, the best
    go on to a `final`: one `table`, or a `knockout` of so many `finalists`.

    With empty `members` it is only announced, and its rounds have no tables until they are given.
    `starts_at` is by the club's clock.
    """

    date: dt.date
    members: Present
    rounds: Rounds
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
    refuse_duplicate: bool = False


class NightChange(Struct, frozen=True, forbid_unknown_fields=True):
    """`members` are those present now.

    All but `date`, `starts_at`, `venue`, `closed` and `round_minutes` reseat the rounds not begun.

    With the `version` that the night had when it was read, it is refused if the night has changed.
    """

    version: Annotated[str, Meta(max_length=64)] | None = None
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


class Latecomers(Struct, frozen=True, forbid_unknown_fields=True):
    """For a table, `members` are by seat, and may include those who were sitting out."""

    members: Annotated[tuple[Id, ...], Meta(min_length=1, max_length=MAX_PLAYERS)]


_SET_BY_ORGANISERS = [
    each
    for each in Night._meta.concrete_fields
    if each.name not in ("clocks", "links_version", "created_at")
]


def open_night(season: Season, new: NewNight) -> Night:
    """The search runs before the transaction, so that no table's scoring waits for it."""
    check_open(season)
    night, fields = draft_night(season, new), _stored(new)
    with changing_season(season) as latest:
        if _seating_rules(latest) != _seating_rules(season):
            raise _changed_meanwhile()
        if new.refuse_duplicate:
            _check_date_is_free(night)
        check_people(night, fields)
        night.save()
        mark_stale(season.id)
    return night


def draft_night(season: Season, new: NewNight) -> Night:
    """Seated, but not saved."""
    night = Night(season=season, table_size=usual_size(season))
    _seat(night, _stored(new), begun=0)
    return night


def change_night(night: Night, change: NightChange) -> list[str]:
    """Says in words what a reseat could not do.

    As in `open_night`, the search comes first. It is void if what it relied on has changed since.
    """
    night, fields = night.whole(), _stored(change)
    seen, were_present = change.version, set(night.members)
    _check_version(night, seen)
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
        _check_version(latest, seen)
        if fields and _grounds(latest, rounds_begun(latest)) != relied_on:
            raise _changed_meanwhile()
        check_people(night, fields)
        apply(plain, night)
        _move_tournament(latest, night.date)
        night.save(update_fields=[*plain, *fields, *(["rounds"] if fields else [])])
        mark_stale(night.season_id)
    return _left_undone(night, begun, were_present) if fields else []


def seat_latecomers(night: Night, number: int, late: Latecomers, *, bye: bool) -> None:
    """Add a table, or byes, to a round that has begun. Newcomers are seated in later rounds too."""
    night = night.whole()
    begun, seating = rounds_begun(night), list(night.seating)
    relied_on = _grounds(night, begun)
    if number >= len(seating):
        raise NotFound(_("This night has no such round."))
    if number >= begun:
        raise Conflict(_("This round has not begun. Tick the latecomers, and it is reseated."))
    if seating[number].stage:
        raise Conflict(_("Latecomers cannot join a final."))
    members_named(night.season.club_id, late.members)
    if not bye:
        sides_at(night.season, len(late.members), "members")
    with worded(seating_book(night.season.club_id)):
        seating[number] = add_latecomers(seating[number], late.members, pairs_of(night), bye=bye)
    night.seating = tuple(seating)
    fields = {"members": list(dict.fromkeys([*night.members, *late.members]))}
    if fields["members"] != night.members:
        _seat(night, fields, begun)
    with changing_night(night) as latest:
        if _grounds(latest, rounds_begun(latest)) != relied_on:
            raise _changed_meanwhile()
        check_people(night, fields)
        night.save(update_fields=["members", "rounds"])
        mark_stale(night.season_id)


def version_of(night: Night) -> str:
    """Changes with all that an organiser can set, and not with the scores."""
    settings = [getattr(night, each.attname) for each in _SET_BY_ORGANISERS]
    return hashlib.sha256(msgspec.json.encode(settings, order="sorted")).hexdigest()[:32]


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


def draw_next_round(night: Night, *, without_slips: bool = False) -> None:
    """If it waits for results, and they are in. Whoever comes second finds that it is done."""
    while True:
        night = night.whole()
        begun = rounds_begun(night)
        if night.closed or night.season.closed:
            return
        if not draws.is_due(night, begun, without_slips=without_slips):
            return
        relied_on = _grounds(night, begun)
        _seat(night, {}, begun, without_slips=without_slips)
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


def check_drawn(night: Night, number: int, *, without_slips: bool = False) -> None:
    """Before a round is begun, so that none begins on a draw that a correction has outdated."""
    if not night.members:
        raise Conflict(gettext("Nobody is ticked for this night yet."))
    begun = rounds_begun(night)
    if (night.system == "apart" and night.final == "none") or number < begun:
        return
    draw_next_round(night, without_slips=without_slips and number == begun)
    if any(not each.tables for each in night.whole().seating[number : number + 1]):
        raise Conflict(gettext("This round is drawn when every table of the one before has ended."))


def redrawn(night: Night, before: Sequence[Round]) -> list[str]:
    """In words, the rounds whose tables are no longer those that may have been printed."""
    note = gettext("Round %(round)s has been drawn again. Print its slips afresh.")
    return [
        note % {"round": number}
        for number, (old, new) in enumerate(zip(before, night.whole().seating, strict=False), 1)
        if old.drawn_on and new.tables and old.tables != new.tables
    ]


def _move_tournament(night: Night, date: dt.date) -> None:
    """Its season of one day goes with it, or none of its games would count."""
    season = night.season
    if season.starts == season.ends == night.date != date and season.nights.count() == 1:
        Season.objects.filter(id=season.id).update(starts=date, ends=date)


def _stored(body: NewNight | NightChange) -> dict[str, Any]:
    """The fields that were sent, as the model names them."""
    return {
        "system" if name == "seating" else name: value
        for name, value in given(body).items()
        if name not in ("version", "refuse_duplicate")
    }


def _grounds(night: Night, begun: int) -> tuple[object, ...]:
    """All that a reseat starts from. Other nights are left out: they only make it better."""
    wishes = (night.pins, night.apart, night.pairs, night.table_size, night.seed)
    shape = (night.system, night.final, night.finalists)
    return begun, night.members, night.rounds, wishes, shape, _seating_rules(night.season)


def _seating_rules(season: Season) -> tuple[object, ...]:
    return season.preset, season.rules, season.table_sizes, season.pairs


def _check_version(night: Night, seen: str | None) -> None:
    if seen is not None and seen != version_of(night):
        detail = _("Someone else has just changed this night. Look at it, and then save again.")
        raise Stale(detail, version=version_of(night))


def _check_date_is_free(night: Night) -> None:
    if other := night.season.nights.filter(date=night.date).values_list("id", flat=True).first():
        detail = _(
            "This season already has a night on %(date)s. If you have just saved it, it is under"
            " Nights. Seat a second one only if you will play both."
        )
        raise Conflict(detail % {"date": localize(night.date)}, field="date", duplicate=other)


def _left_undone(night: Night, begun: int, were_present: set[str]) -> list[str]:
    """Rounds that have begun are never reseated, which matters while they are being played."""
    if not begun:
        return []
    named, present = partial(_names, night.season.club_id), set(night.members)
    latest, number = night.seating[begun - 1], {"round": begun}
    seated = set().union(*latest.tables)
    notes = []
    if begun == len(night.rounds):
        notes.append(gettext("Every round has begun, so nobody was reseated."))
    elif present == were_present:
        notes.append(gettext("Only the rounds after round %(round)s were reseated.") % number)
    ended = night.games.filter(round=begun - 1).exclude(game__status="playing")
    over = set(ended.filter(match=None).values_list("table", flat=True))
    busy = set().union(*(each for at, each in enumerate(latest.tables) if at not in over))
    late = present - were_present - seated - set(latest.byes)
    if late and not latest.stage and (busy or begun == len(night.rounds)):
        note = gettext("No seat in round %(round)s: %(names)s. See Latecomers, under Seating.")
        notes.append(note % (number | {"names": named(late)}))
    if gone := (were_present - present) & busy:
        note = gettext("Still seated in round %(round)s: %(names)s. Bring in a substitute there.")
        notes.append(note % (number | {"names": named(gone)}))
    return notes


def _changed_meanwhile() -> Conflict:
    return Conflict(gettext("The night changed while it was being reseated. Try again."))


def _seat(night: Night, fields: dict[str, Any], begun: int, *, without_slips: bool = False) -> None:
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
        night.seating = draws.seat(night, request, without_slips=without_slips)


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
