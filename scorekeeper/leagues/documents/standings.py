"""The table as last built, with today's names."""

import datetime as dt
from collections.abc import Iterator, Mapping
from itertools import groupby
from uuid import UUID

import msgspec
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _
from msgspec import Struct

from scorekeeper.leagues.documents.people import MemberDocument, by_name, people_of
from scorekeeper.leagues.models import Build, Season
from scorekeeper.leagues.standings import Row, TieBreak

TIE_BREAK_LABELS = {
    TieBreak.WINS: _("Wins"),
    TieBreak.HEAD_TO_HEAD: _("Head to head"),
    TieBreak.AVERAGE_TOTAL: _("Average total"),
    TieBreak.SECOND_PLACES: _("Second places"),
    TieBreak.GAMES: _("Games"),
    TieBreak.BEST_TOTAL: _("Best total"),
    TieBreak.OPPONENTS_STRENGTH: _("Opponents’ strength"),
}


class Ranked(Struct, frozen=True):
    """A member, or a fixed pair. A pair's id is its members' ids, joined by "+"."""

    id: str
    name: str


class StandingsRow(Struct, frozen=True):
    """`place` is null below the season's `min_games`. A `provisional` row has a disputed game.

    `placed_by` is the tie-break that placed it, and `tie_breaks` has its value in each one applied.
    """

    place: int | None
    shared: bool
    member: Ranked
    members: list[MemberDocument]
    points: float
    games: int
    counted_games: int
    wins: int
    rating: float
    provisional: bool
    placed_by: str | None
    placed_by_label: str | None
    tie_breaks: dict[str, float]


class StandingsDocument(Struct, frozen=True):
    """`stale` is true from the moment a result changes until the rebuild."""

    season: UUID
    season_name: str
    club_name: str
    kind: str
    closed: bool
    by_matches: bool
    stale: bool
    built_at: dt.datetime | None
    rows: list[StandingsRow]


def standings_document(season: Season) -> StandingsDocument:
    # The versions are read first, so rows said to be fresh are never older than they say.
    versions = Build.objects.values_list("version", "season__wanted_version", "built_at")
    built, wanted, built_at = versions.get(season=season)
    stored = list(season.rows.order_by("position").values_list("row", flat=True))
    people = people_of(season.club_id)
    rows = [standings_row(row, people) for row in stored]
    level = groupby(rows, lambda row: (row.place, row.points, row.tie_breaks))
    return StandingsDocument(
        season=season.id,
        season_name=season.name,
        club_name=season.club.name,
        kind=season.kind,
        closed=season.closed,
        by_matches=season.by_matches,
        stale=built < wanted,
        built_at=built_at,
        rows=[
            row
            for _level, tied in level
            for row in sorted(tied, key=lambda each: each.member.name.casefold())
        ],
    )


def standings_row(stored: str, people: Mapping[str, MemberDocument]) -> StandingsRow:
    row = msgspec.json.decode(stored, type=Row)
    return StandingsRow(
        place=row.place,
        shared=row.shared,
        member=ranked(row.id, people),
        members=_members(row.id, people),
        points=row.points,
        games=row.games,
        counted_games=row.counted_games,
        wins=row.wins,
        rating=row.rating,
        provisional=row.provisional,
        placed_by=row.placed_by,
        placed_by_label=str(TIE_BREAK_LABELS[row.placed_by]) if row.placed_by else None,
        tie_breaks={name.value: value for name, value in row.tie_breaks.items()},
    )


def ranked(row_id: str, people: Mapping[str, MemberDocument]) -> Ranked:
    return Ranked(row_id, " + ".join(member.name for member in _members(row_id, people)))


def csv_rows(standings: StandingsDocument) -> Iterator[list[object]]:
    yield [
        gettext("Place"),
        gettext("Member"),
        gettext("Points"),
        gettext("Games"),
        gettext("Wins"),
        gettext("Rating"),
    ]
    for row in standings.rows:
        points = int(row.points) if row.points.is_integer() else round(row.points, 6)
        yield [row.place, row.member.name, points, row.games, row.wins, round(row.rating, 2)]


def _members(row_id: str, people: Mapping[str, MemberDocument]) -> list[MemberDocument]:
    """A stale row may still name someone who has since been removed."""
    return by_name(people.get(one) or MemberDocument(one, "?", False) for one in row_id.split("+"))
