"""The standings. A public club shows them without a token."""

from uuid import UUID

from django.http import HttpResponse
from django.http.response import HttpResponseBase
from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response

from scorekeeper.games.spreadsheet import csv_response
from scorekeeper.leagues.api.base import LeagueView
from scorekeeper.leagues.documents.records import RecordDocument, record_document
from scorekeeper.leagues.documents.standings import StandingsDocument, csv_rows, standings_document
from scorekeeper.leagues.permissions import standings_for


class StandingsView(LeagueView):
    @extend_schema(operation_id="get_standings", responses={200: StandingsDocument, 304: None})
    def get(self, request: Request, season_id: UUID) -> HttpResponseBase:
        """The season's table. Poll it with its ETag."""
        return self.for_polling(standings_document(standings_for(self.caller, season_id)))


class StandingsCsvView(LeagueView):
    @extend_schema(operation_id="get_standings_csv", responses={(200, "text/csv"): str})
    def get(self, request: Request, season_id: UUID) -> HttpResponse:
        """The season's table, for a spreadsheet."""
        standings = standings_document(standings_for(self.caller, season_id))
        return csv_response(f"standings-{season_id}.csv", csv_rows(standings))


class RecordView(LeagueView):
    @extend_schema(operation_id="get_record", responses=RecordDocument)
    def get(self, request: Request, season_id: UUID, row_id: str) -> Response:
        """A row's games and points, ratings, head-to-head records and statistics."""
        return Response(record_document(standings_for(self.caller, season_id), row_id))
