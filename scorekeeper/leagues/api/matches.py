"""Best-of-three matches."""

from uuid import UUID

from drf_spectacular.utils import extend_schema
from msgspec import Struct
from rest_framework.request import Request
from rest_framework.response import Response

from scorekeeper.games import folds
from scorekeeper.games.documents.game import GameDocument, game_document
from scorekeeper.leagues import matches
from scorekeeper.leagues.api.base import LeagueView
from scorekeeper.leagues.documents.matches import MatchDocument, match_document, match_documents
from scorekeeper.leagues.matches import NewMatch, NewMatchGame
from scorekeeper.leagues.permissions import match_for, season_for


class MatchList(Struct):
    results: list[MatchDocument]


class MatchesView(LeagueView):
    @extend_schema(operation_id="list_matches", responses=MatchList)
    def get(self, request: Request, season_id: UUID) -> Response:
        """The season's matches, the latest first."""
        return Response(MatchList(match_documents(season_for(self.caller, season_id))))

    @extend_schema(operation_id="open_match", request=NewMatch, responses={201: MatchDocument})
    def post(self, request: Request, season_id: UUID) -> Response:
        """Open a match. Its games are started one at a time."""
        season = season_for(self.caller, season_id, organise=True)
        return Response(match_document(matches.open_match(season, self.body(NewMatch))), 201)


class MatchView(LeagueView):
    @extend_schema(operation_id="get_match", responses=MatchDocument)
    def get(self, request: Request, match_id: UUID) -> Response:
        """How the match stands, and who plays next."""
        return Response(match_document(match_for(self.caller, match_id)))

    @extend_schema(operation_id="delete_match", responses={204: None})
    def delete(self, request: Request, match_id: UUID) -> Response:
        """Delete a match that has no games."""
        matches.delete_match(match_for(self.caller, match_id, organise=True))
        return Response(status=204)


class MatchGamesView(LeagueView):
    @extend_schema(
        operation_id="start_match_game", request=NewMatchGame, responses={201: GameDocument}
    )
    def post(self, request: Request, match_id: UUID) -> Response:
        """Start the game that is due, or give the one being played. A referee may do this too."""
        match = match_for(self.caller, match_id)
        game, tokens = matches.start_next_game(match, self.body(NewMatchGame), self.account)
        return Response(game_document(folds.current(game), tokens), 201)
