"""A night, from ticking who came to closing it."""

from uuid import UUID

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from scorekeeper.leagues.clubs.documents import by_name, member_documents, people_of
from scorekeeper.leagues.models import Season
from scorekeeper.leagues.nights.documents import NightDocument, night_document, night_summaries
from scorekeeper.leagues.permissions import night_for, season_for
from scorekeeper.leagues.seasons.documents import match_documents
from scorekeeper.plumbing.addresses import site_url
from scorekeeper.plumbing.callers import caller_of
from scorekeeper.web.clubs.pages import club_page, links_stay_here, show_night, show_season, today
from scorekeeper.web.clubs.progress import rounds_of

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
