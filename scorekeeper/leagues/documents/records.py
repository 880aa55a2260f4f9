"""What stands behind a row of the table, and a member's page."""

import datetime as dt
from collections.abc import Mapping
from uuid import UUID

import msgspec
from django.db.models import Q
from django.utils.translation import gettext as _
from msgspec import Struct

from scorekeeper.games.problems import NotFound
from scorekeeper.games.wording import plain_book
from scorekeeper.leagues.documents.people import MemberDocument, people_of
from scorekeeper.leagues.documents.standings import Ranked, StandingsRow, ranked, standings_row
from scorekeeper.leagues.models import BuiltRow, Member, Season
from scorekeeper.leagues.standings import Line, Record
from scorekeeper.rules.registry import kind_named


class Opponent(Struct, frozen=True):
    id: str
    name: str
    place: int


class RecordGame(Struct, frozen=True):
    """A game, or in a season of matches a match. `rating` is the row's once it was played.

    It is not `counted` if the season's `best_games` dropped it.
    """

    id: str
    date: dt.date
    place: int
    sides: int
    total: int
    points: float
    counted: bool
    provisional: bool
    rating: float
    opponents: list[Opponent]


class RecordNight(Struct, frozen=True):
    id: str
    date: dt.date
    points: float


class RecordPenalty(Struct, frozen=True):
    """`points` is what it adds to the row, so it is negative."""

    id: str
    points: float
    reason: str


class Rivalry(Struct, frozen=True):
    """How often the row finished above, level with and below this opponent."""

    opponent: Ranked
    above: int
    level: int
    below: int


class Statistic(Struct, frozen=True):
    code: str
    label: str
    count: int


class RecordDocument(Struct, frozen=True):
    """The counted games, the nights and the penalties add up to the row's points."""

    row: StandingsRow
    games: list[RecordGame]
    nights: list[RecordNight]
    penalties: list[RecordPenalty]
    head_to_head: list[Rivalry]
    statistics: list[Statistic]


class MemberSeason(Struct, frozen=True):
    season: UUID
    season_name: str
    kind: str
    row: StandingsRow


class MemberCareer(MemberDocument, frozen=True):
    """The member's row in each season, the latest first. Each row opens into a record."""

    club: UUID
    former_names: list[str]
    seasons: list[MemberSeason]


def record_document(season: Season, row_id: str) -> RecordDocument:
    """By the row's id. A partner's own id gives the pair's row, with that partner's statistics."""
    wanted = set(row_id.split("+"))
    keys = season.rows.order_by("position").values_list("key", flat=True)
    key = next((key for key in keys if wanted <= set(key.split("+"))), None)
    built = season.rows.filter(key=key).first()
    if built is None:
        raise NotFound(_("The standings have no such row."))
    people, kind = people_of(season.club_id), kind_named(season.kind)
    record, book = msgspec.json.decode(built.record, type=Record), plain_book(kind)
    counts = [built.statistics[member] for member in wanted]
    return RecordDocument(
        row=standings_row(built.row, people),
        games=[_game(line, people) for line in record.games],
        nights=[RecordNight(each.id, each.date, each.points) for each in record.nights],
        penalties=[RecordPenalty(each.id, each.points, each.reason) for each in record.penalties],
        head_to_head=[
            Rivalry(ranked(each.opponent, people), each.above, each.level, each.below)
            for each in record.head_to_head()
        ],
        statistics=[
            Statistic(code, book.word(code, "statistic"), sum(of.get(code, 0) for of in counts))
            for code in kind.statistics
        ],
    )


def career_document(member: Member) -> MemberCareer:
    """Closed seasons may know the member under an id that has since been merged into theirs."""
    people = people_of(member.club_id)
    named = Q(key__contains=str(member.id))
    for merged in Member.objects.filter(merged_into=member).values_list("id", flat=True):
        named |= Q(key__contains=str(merged))
    rows = BuiltRow.objects.filter(named, season__club=member.club_id).order_by("-season__starts")
    seasons = [
        MemberSeason(season_id, name, kind, standings_row(row, people))
        for season_id, name, kind, row in rows.values_list(
            "season", "season__name", "season__kind", "row"
        )
    ]
    return MemberCareer(
        str(member.id), member.name, member.guest, member.club_id, member.former_names, seasons
    )


def _game(line: Line, people: Mapping[str, MemberDocument]) -> RecordGame:
    opponents = [
        Opponent(row_id, ranked(row_id, people).name, place)
        for row_id, place in sorted(line.opponents.items(), key=lambda each: each[1])
    ]
    return RecordGame(**msgspec.structs.asdict(line) | {"opponents": opponents})
