"""A night: its seating, and how every table stands."""

import datetime as dt
from collections.abc import Mapping
from uuid import UUID

import msgspec
from django.db.models import Count, Q
from msgspec import Struct

from scorekeeper.leagues.clubs.documents import MemberDocument, people_of
from scorekeeper.leagues.locks import giving_way
from scorekeeper.leagues.models import Night, Season
from scorekeeper.leagues.nights.clock import RoundClock, clock_of
from scorekeeper.leagues.nights.draws import pairs_of, standings_of
from scorekeeper.leagues.nights.service import SeatPin, version_of
from scorekeeper.leagues.nights.table_links import table_paths
from scorekeeper.leagues.seasons.documents import SeasonGameDocument, game_documents
from scorekeeper.leagues.seasons.standings import StandingsRow, row_document
from scorekeeper.leagues.seating import repeated_pairs


class NightTable(Struct, frozen=True):
    """`members` and `names` are by seat. `url` is for the QR code: it opens the game to score."""

    table: int
    members: tuple[str, ...]
    names: list[str]
    url: str
    game: SeasonGameDocument | None


class NightRound(Struct, frozen=True):
    """One that is not drawn yet has no tables. `stage` counts the rounds of a final from 1."""

    round: int
    begun: bool
    tables: list[NightTable]
    byes: tuple[str, ...]
    bye_names: list[str]
    stage: int
    clock: RoundClock | None


class NightDocument(Struct, frozen=True):
    """`members` are those present now; `people` also has those who have left.

    `version` is for a change that must not undo someone else's. `notices` say what the reseat
    that was just asked for could not do, or which round a corrected slip has drawn again.
    """

    id: UUID
    season: UUID
    date: dt.date
    closed: bool
    table_size: int
    members: list[str]
    people: dict[str, MemberDocument]
    pins: list[SeatPin]
    apart: list[list[str]]
    pairs: list[list[str]]
    seed: int
    repeated_pairs: int
    rounds: list[NightRound]
    seating: str
    final: str
    finalists: int | None
    round_minutes: int | None
    starts_at: str | None
    venue: str
    version: str
    notices: list[str] = []


class NightStandings(Struct, frozen=True):
    """By this night's games alone, and never stale. Guests have rows too."""

    rank_by: str
    rows: list[StandingsRow]


class NightSummary(Struct, frozen=True):
    id: UUID
    date: dt.date
    closed: bool
    players: int
    rounds: int
    tables: int
    finished: int


@giving_way()
def night_document(night: Night, site_url: str) -> NightDocument:
    night = night.whole()
    people, seating, path_to = people_of(night.season.club_id), night.seating, table_paths(night)
    games = {
        (game.round, game.table): game
        for game in game_documents(night.season, night.games.all(), people)
        if game.round is not None
    }
    last_begun = max((number for number, _table in games), default=-1)
    return NightDocument(
        id=night.id,
        season=night.season_id,
        date=night.date,
        closed=night.closed,
        table_size=night.table_size,
        members=night.members,
        people={member: people[member] for member in sorted(night.attendees)},
        pins=msgspec.convert(night.pins, list[SeatPin]),
        apart=night.apart,
        pairs=night.pairs,
        seed=night.seed,
        version=version_of(night),
        seating=night.system,
        final=night.final,
        finalists=night.finalists,
        round_minutes=night.round_minutes,
        starts_at=night.time_of_day,
        venue=night.venue,
        repeated_pairs=repeated_pairs(
            [each for each in seating if not each.stage], pairs_of(night)
        ),
        rounds=[
            NightRound(
                round=number,
                begun=number <= last_begun,
                tables=[
                    NightTable(
                        table=table,
                        members=members,
                        names=[people[member].label for member in members],
                        url=site_url + path_to(number, table),
                        game=games.get((number, table)),
                    )
                    for table, members in enumerate(each.tables)
                ],
                byes=each.byes,
                bye_names=[people[member].label for member in each.byes],
                stage=each.stage,
                clock=clock_of(night, number),
            )
            for number, each in enumerate(seating)
        ],
    )


def night_standings(night: Night) -> NightStandings:
    night = night.whole()
    return NightStandings(night.season.rank_by, night_rows(night, people_of(night.season.club_id)))


def night_rows(night: Night, people: Mapping[str, MemberDocument]) -> list[StandingsRow]:
    rows = [row_document(row, people) for row in standings_of(night).rows]
    return sorted(rows, key=lambda row: (row.place, row.member.name.casefold()))


def night_summaries(season: Season) -> list[NightSummary]:
    """The latest first."""
    finished = Count("games", filter=Q(games__game__status="finished", games__table__isnull=False))
    return [
        NightSummary(
            id=night.id,
            date=night.date,
            closed=night.closed,
            players=len(night.attendees),
            rounds=len(night.rounds),
            tables=sum(len(each.tables) for each in night.seating),
            finished=night.finished,
        )
        for night in season.nights.annotate(finished=finished).order_by("-date", "-created_at")
    ]
