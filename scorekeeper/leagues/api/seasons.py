"""Seasons and their penalties."""

from uuid import UUID

from drf_spectacular.utils import extend_schema
from msgspec import Struct
from rest_framework.request import Request
from rest_framework.response import Response

from scorekeeper.leagues import penalties, seasons
from scorekeeper.leagues.api.base import LeagueView
from scorekeeper.leagues.documents import seasons as documents
from scorekeeper.leagues.documents.seasons import LeaguePenaltyDocument, SeasonDocument
from scorekeeper.leagues.penalties import NewLeaguePenalty
from scorekeeper.leagues.permissions import club_for, season_for
from scorekeeper.leagues.seasons import NewSeason, SeasonChange


class SeasonList(Struct):
    results: list[SeasonDocument]


class LeaguePenaltyList(Struct):
    results: list[LeaguePenaltyDocument]


class SeasonsView(LeagueView):
    @extend_schema(operation_id="list_seasons", responses=SeasonList)
    def get(self, request: Request, club_id: UUID) -> Response:
        """The club's seasons, the latest first."""
        return Response(SeasonList(documents.season_documents(club_for(self.caller, club_id))))

    @extend_schema(operation_id="open_season", request=NewSeason, responses={201: SeasonDocument})
    def post(self, request: Request, club_id: UUID) -> Response:
        """Open a season. It takes free play, seated nights, or both."""
        club = club_for(self.caller, club_id, organise=True)
        season = seasons.open_season(club, self.body(NewSeason))
        return Response(documents.season_document(season), 201)


class SeasonView(LeagueView):
    @extend_schema(operation_id="get_season", responses=SeasonDocument)
    def get(self, request: Request, season_id: UUID) -> Response:
        """The season's settings."""
        return Response(documents.season_document(season_for(self.caller, season_id)))

    @extend_schema(operation_id="change_season", request=SeasonChange, responses=SeasonDocument)
    def patch(self, request: Request, season_id: UUID) -> Response:
        """Change the season's settings, close it, or reopen it."""
        season = season_for(self.caller, season_id, organise=True)
        season = seasons.change_season(season, self.body(SeasonChange))
        return Response(documents.season_document(season))

    @extend_schema(operation_id="delete_season", responses={204: None})
    def delete(self, request: Request, season_id: UUID) -> Response:
        """Delete a season that has no games."""
        seasons.delete_season(season_for(self.caller, season_id, organise=True))
        return Response(status=204)


class PenaltiesView(LeagueView):
    @extend_schema(operation_id="list_penalties", responses=LeaguePenaltyList)
    def get(self, request: Request, season_id: UUID) -> Response:
        """The season's league-point penalties, the latest first."""
        season = season_for(self.caller, season_id)
        return Response(LeaguePenaltyList(documents.penalty_documents(season)))

    @extend_schema(
        operation_id="penalise", request=NewLeaguePenalty, responses={201: LeaguePenaltyDocument}
    )
    def post(self, request: Request, season_id: UUID) -> Response:
        """Take league points from a member, with a reason."""
        season = season_for(self.caller, season_id, organise=True)
        penalty = penalties.penalise(season, self.body(NewLeaguePenalty))
        return Response(documents.penalty_document(penalty), 201)


class PenaltyView(LeagueView):
    @extend_schema(operation_id="lift_penalty", responses={204: None})
    def delete(self, request: Request, season_id: UUID, penalty_id: UUID) -> Response:
        """Lift a penalty."""
        penalties.lift_penalty(season_for(self.caller, season_id, organise=True), penalty_id)
        return Response(status=204)
