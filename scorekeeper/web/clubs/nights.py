"""A night, from ticking who came to closing it."""

from collections.abc import Sequence
from dataclasses import dataclass
from uuid import UUID

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from scorekeeper.leagues.clubs.documents import by_name, member_documents, people_of
from scorekeeper.leagues.models import Season
from scorekeeper.leagues.nights.documents import (
    NightDocument,
    NightRound,
    NightTable,
    night_document,
    night_summaries,
)
from scorekeeper.leagues.permissions import night_for, season_for
from scorekeeper.leagues.seasons.documents import MatchDocument, SeasonGameDocument, match_documents
from scorekeeper.plumbing.addresses import site_url
from scorekeeper.plumbing.callers import caller_of
from scorekeeper.web.clubs.pages import club_page, links_stay_here, show_night, show_season, today


@dataclass(frozen=True)
class TableProgress:
    """In a season of matches, `game` is the latest of the table's match."""

    seating: NightTable
    game: SeasonGameDocument | None
    match: MatchDocument | None

    @property
    def playing(self) -> bool:
        return self.game is not None and self.game.status == "playing"

    @property
    def over(self) -> bool:
        undecided = self.match is not None and not self.match.decided
        return self.game is not None and not self.playing and not undecided

    @property
    def contested(self) -> bool:
        if self.match:
            return any(game.contested for game in self.match.games)
        return self.game is not None and self.game.contested


@dataclass(frozen=True)
class RoundProgress:
    seating: NightRound
    tables: list[TableProgress]
    # A later round has begun, so a table that never started is no longer awaited.
    passed: bool

    @property
    def over(self) -> int:
        return sum(table.over for table in self.tables)

    @property
    def playing(self) -> bool:
        return any(table.playing for table in self.tables)

    @property
    def awaited(self) -> bool:
        return not self.passed and any(table.game is None for table in self.tables)

    @property
    def settled(self) -> bool:
        started = [table for table in self.tables if table.game]
        return not self.awaited and all(table.over and not table.contested for table in started)


def rounds_of(night: NightDocument, matches: Sequence[MatchDocument] = ()) -> list[RoundProgress]:
    """Those that still need attention come first."""
    match_of = {game.id: match for match in matches for game in match.games}
    last_begun = max((each.round for each in night.rounds if each.begun), default=-1)

    def progress(table: NightTable) -> TableProgress:
        match = match_of.get(table.game.id) if table.game else None
        return TableProgress(table, match.games[-1] if match else table.game, match)

    rounds = [
        RoundProgress(each, list(map(progress, each.tables)), each.round < last_begun)
        for each in night.rounds
    ]
    return sorted(rounds, key=lambda each: each.settled)


USUAL_ROUNDS = 3
# Empty rows in which to name tonight's partnerships with stand-ins.
SPARE_PAIRS = [("", "")] * 3


@club_page
def nights(request: HttpRequest, season_id: UUID) -> HttpResponse:
    season = season_for(caller_of(request), season_id)
    return show_season(request, "season/nights", season, nights=night_summaries(season))


@club_page
def new(request: HttpRequest, season_id: UUID) -> HttpResponse:
    season = season_for(caller_of(request), season_id, organise=True)
    last = season.nights.order_by("date", "created_at").last()
    return show_season(
        request,
        "season/new_night",
        season,
        members=member_documents(season.club),
        last=last,
        regulars=set(last.members if last else ()),
        rounds=len(last.rounds) if last else USUAL_ROUNDS,
        date=today(season.club),
        stand_ins=SPARE_PAIRS,
    )


@club_page
def night(request: HttpRequest, night_id: UUID) -> HttpResponse:
    season, night = _night(request, night_id)
    rounds = rounds_of(night, match_documents(season) if season.by_matches else ())
    tables = [table for each in rounds for table in each.tables]
    return show_night(
        request,
        "night/tables",
        season,
        night,
        rounds=rounds,
        tables=len(tables),
        over=sum(table.over for table in tables),
        playing=sum(table.playing for table in tables),
        contested=sum(table.contested for table in tables),
    )


@club_page
def players(request: HttpRequest, night_id: UUID) -> HttpResponse:
    season, night = _night(request, night_id, organise=True)
    return show_night(
        request,
        "night/players",
        season,
        night,
        members=member_documents(season.club),
        present=set(night.members),
        stand_ins=[*night.pairs, *SPARE_PAIRS],
    )


@club_page
def seating(request: HttpRequest, night_id: UUID) -> HttpResponse:
    season, night = _night(request, night_id, organise=True)
    people = people_of(season.club_id)
    return show_night(
        request,
        "night/seating",
        season,
        night,
        # Someone who left the night may since have been removed from the club.
        pins=[(pin, people.get(pin.member)) for pin in night.pins],
        apart=[[people.get(one) for one in two] for two in night.apart],
        present=by_name(people[one] for one in night.members),
        rounds=rounds_of(night),
        tables=range(max(len(each.tables) for each in night.rounds)),
        seats=range(max(len(table.members) for each in night.rounds for table in each.tables)),
    )


@club_page
def cards(request: HttpRequest, night_id: UUID) -> HttpResponse:
    """The round in hand, unless `round` asks for another or for all; `table` picks one card."""
    season, night = _night(request, night_id)
    wanted, table = request.GET.get("round"), request.GET.get("table")
    asked = [each for each in night.rounds if wanted in ("all", str(each.round))]
    rounds = asked or [rounds_of(night)[0].seating]
    return show_night(
        request,
        "night/cards",
        season,
        night,
        cards=[(r, t) for r in rounds for t in r.tables if table in (None, str(t.table))],
        shown=None if wanted == "all" else rounds[0].round,
        links_stay_here=links_stay_here(request),
    )


@club_page
def table(request: HttpRequest) -> HttpResponse:
    """Where a table's QR code leads. Only a script can read the secret in its fragment."""
    return render(request, "clubs/night/table.html")


def _night(
    request: HttpRequest, night_id: UUID, *, organise: bool = False
) -> tuple[Season, NightDocument]:
    night = night_for(caller_of(request), night_id, organise=organise)
    return night.season, night_document(night, site_url(request))
