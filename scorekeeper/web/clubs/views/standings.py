"""The table and what stands behind it. These are the only pages that a club can publish."""

from uuid import UUID

from django.http import HttpRequest, HttpResponse

from scorekeeper.leagues.permissions import standings_for
from scorekeeper.leagues.seasons.standings import record_document, standings_document
from scorekeeper.plumbing.callers import caller_of
from scorekeeper.web.clubs.pages import club_page, show_season

ROWS_A_SCREEN = 20


@club_page
def standings(request: HttpRequest, season_id: UUID) -> HttpResponse:
    season = standings_for(caller_of(request), season_id)
    return show_season(
        request,
        "season/standings",
        season,
        standings=standings_document(season),
        open_night=season.nights.filter(closed=False).order_by("date", "created_at").last(),
    )


@club_page
def tv(request: HttpRequest, season_id: UUID) -> HttpResponse:
    season = standings_for(caller_of(request), season_id)
    standings = standings_document(season)
    starts = range(0, len(standings.rows), ROWS_A_SCREEN)
    screens = [standings.rows[start : start + ROWS_A_SCREEN] for start in starts]
    return show_season(request, "season/tv", season, standings=standings, screens=screens)


@club_page
def record(request: HttpRequest, season_id: UUID, row_id: str) -> HttpResponse:
    season = standings_for(caller_of(request), season_id)
    return show_season(request, "season/record", season, record=record_document(season, row_id))


@club_page
def points(request: HttpRequest, season_id: UUID, row_id: str) -> HttpResponse:
    """What a row of the table opens into."""
    season = standings_for(caller_of(request), season_id)
    return show_season(request, "season/opened_row", season, record=record_document(season, row_id))
