"""The table as last built, with today's names, and what stands behind its rows."""

import datetime as dt
from collections.abc import Iterable, Iterator, Mapping
from itertools import groupby
from uuid import UUID

import msgspec
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _
from msgspec import Struct

from scorekeeper.leagues.clubs.documents import MemberDocument, by_name, people_of
from scorekeeper.leagues.models import Member, Season, SeasonGame
from scorekeeper.leagues.queueing import worker_is_running
from scorekeeper.leagues.staleness import last_build
from scorekeeper.leagues.standings import Line, RankBy, Record, Row, TieBreak
from scorekeeper.plumbing.csv_files import figure
from scorekeeper.plumbing.problems import NotFound
from scorekeeper.plumbing.wording import plain_book
from scorekeeper.rules.registry import kind_named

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
    `score` is what the season ranks by, but a `finalist` is placed by a tournament's final.
    `movement` is the places gained on the last day of play, and `form` has the places in the last
    five games, the latest last.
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
    score: float
    finalist: bool
    movement: int | None
    form: tuple[int, ...]


class UnfinishedGame(Struct, frozen=True):
    """`round` and `table` are null away from a night's tables."""

    id: UUID
    date: dt.date
    round: int | None
    table: int | None


def unfinished_games(season: Season, *, overdue: bool) -> list[UnfinishedGame]:
    """Those in play, which do not count. The `overdue` are those of a closed night or season."""
    games = season.games.filter(game__status="playing", practice=False)
    if overdue and not season.closed:
        games = games.filter(night__closed=True)
    dated = games.annotate(date=SeasonGame.date_in(season.club.zone))
    in_order = dated.order_by("date", "round", "table", "game__created_at")
    return [
        UnfinishedGame(*each) for each in in_order.values_list("game", "date", "round", "table")
    ]


class StandingsDocument(Struct, frozen=True):
    """`stale` is true from the moment a result changes until the rebuild.

    `stalled` is true if they are stale and no worker is running to rebuild them.
    `unfinished` games are in play, and so do not count, though their night or season is closed.
    """

    season: UUID
    season_name: str
    club_name: str
    kind: str
    closed: bool
    by_matches: bool
    stale: bool
    built_at: dt.datetime | None
    rows: list[StandingsRow]
    stalled: bool
    rank_by: str
    unfinished: list[UnfinishedGame] = []


def standings_document(season: Season) -> StandingsDocument:
    # The versions are read first, so rows said to be fresh are never older than they say.
    build = last_build(season)
    built, wanted = build.version, build.season.wanted_version
    stored = list(season.rows.order_by("position").values_list("row", flat=True))
    people = people_of(season.club_id)
    return StandingsDocument(
        season=season.id,
        season_name=season.name,
        club_name=season.club.name,
        kind=season.kind,
        closed=season.closed,
        by_matches=season.by_matches,
        rank_by=season.rank_by,
        stale=built < wanted,
        stalled=built < wanted and not worker_is_running(),
        built_at=build.built_at,
        unfinished=unfinished_games(season, overdue=True),
        rows=in_order_shown(standings_row(row, people) for row in stored),
    )


def in_order_shown(rows: Iterable[StandingsRow]) -> list[StandingsRow]:
    """Those who are level come by name."""
    level = groupby(rows, lambda row: (row.place, row.score, row.tie_breaks))
    return [
        row
        for _level, tied in level
        for row in sorted(tied, key=lambda each: each.member.name.casefold())
    ]


def standings_row(stored: str, people: Mapping[str, MemberDocument]) -> StandingsRow:
    return row_document(msgspec.json.decode(stored, type=Row), people)


def row_document(row: Row, people: Mapping[str, MemberDocument]) -> StandingsRow:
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
        score=row.points if row.score is None else row.score,
        finalist=row.finalist,
        movement=row.movement,
        form=row.form,
    )


def ranked(row_id: str, people: Mapping[str, MemberDocument]) -> Ranked:
    return Ranked(row_id, " + ".join(member.label for member in _members(row_id, people)))


def csv_rows(standings: StandingsDocument) -> Iterator[list[object]]:
    by_total = standings.rank_by == RankBy.TOTAL
    yield [
        gettext("Place"),
        gettext("Member"),
        gettext("Points"),
        gettext("Games"),
        gettext("Wins"),
        gettext("Rating"),
        *([gettext("Total")] if by_total else []),
    ]
    for row in standings.rows:
        total = [int(row.score)] if by_total else []
        yield [
            row.place,
            row.member.name,
            figure(row.points),
            row.games,
            row.wins,
            round(row.rating, 2),
            *total,
        ]


def _members(row_id: str, people: Mapping[str, MemberDocument]) -> list[MemberDocument]:
    return by_name(people[one] for one in row_id.split("+"))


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
    """`points` is what it adds to the row, so it is negative, and for a bonus positive."""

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
    people, rows = people_of(member.club_id), member.rows().order_by("-season__starts")
    seasons = [
        MemberSeason(season_id, name, kind, standings_row(row, people))
        for season_id, name, kind, row in rows.values_list(
            "season", "season__name", "season__kind", "row"
        )
    ]
    who = people[str(member.id)]
    return MemberCareer(
        who.id, who.name, who.guest, who.label, member.club_id, member.former_names, seasons
    )


def _game(line: Line, people: Mapping[str, MemberDocument]) -> RecordGame:
    opponents = [
        Opponent(row_id, ranked(row_id, people).name, place)
        for row_id, place in sorted(line.opponents.items(), key=lambda each: each[1])
    ]
    return RecordGame(**msgspec.structs.asdict(line) | {"opponents": opponents})
