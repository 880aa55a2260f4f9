"""A season's games."""

from uuid import UUID

from drf_spectacular.utils import OpenApiParameter, extend_schema
from rest_framework.request import Request
from rest_framework.response import Response

from scorekeeper.games import folds
from scorekeeper.games.documents.game import GameDocument, game_document
from scorekeeper.leagues import season_games
from scorekeeper.leagues.api.base import LeagueView
from scorekeeper.leagues.documents.games import (
    SeasonGameDocument,
    SeasonGamePage,
    game_page,
    season_game_document,
)
from scorekeeper.leagues.permissions import season_for
from scorekeeper.leagues.season_games import (
    Attachment,
    NewSeasonGame,
    NewSubstitute,
    SeasonGameChange,
)
from scorekeeper.rules.decoding import clean_id
from scorekeeper.rules.fields import MOST_SEATS

KEY = OpenApiParameter(
    "Idempotency-Key", UUID, OpenApiParameter.HEADER, description="A retry gives the same game."
)


class SeasonGamesView(LeagueView):
    @extend_schema(
        operation_id="list_season_games",
        parameters=[OpenApiParameter("page", int)],
        responses=SeasonGamePage,
    )
    def get(self, request: Request, season_id: UUID) -> Response:
        """The season's games, the latest first, and whether each counts."""
        season = season_for(self.caller, season_id)
        return Response(game_page(season, self.number("page", least=1) or 1))

    @extend_schema(
        operation_id="start_season_game",
        request=NewSeasonGame,
        parameters=[KEY],
        responses={201: GameDocument},
    )
    def post(self, request: Request, season_id: UUID) -> Response:
        """Start a game under the season's house rules. The answer holds its tokens."""
        season = season_for(self.caller, season_id, organise=True)
        key = request.headers.get(KEY.name)
        key = None if key is None else clean_id(key.strip('"'), KEY.name)
        new = self.body(NewSeasonGame)
        game, tokens = season_games.start_season_game(season, new, self.account, key)
        return Response(game_document(folds.current(game), tokens), 201)


class AttachmentsView(LeagueView):
    @extend_schema(
        operation_id="attach_game", request=Attachment, responses={201: SeasonGameDocument}
    )
    def post(self, request: Request, season_id: UUID) -> Response:
        """Attach a casual game to the season."""
        season = season_for(self.caller, season_id, organise=True)
        placed = season_games.attach(season, self.body(Attachment), self.caller)
        return Response(season_game_document(season, placed.game_id), 201)


class SeasonGameView(LeagueView):
    @extend_schema(operation_id="get_season_game", responses=SeasonGameDocument)
    def get(self, request: Request, season_id: UUID, game_id: UUID) -> Response:
        """What the season knows of a game."""
        return Response(season_game_document(season_for(self.caller, season_id), game_id))

    @extend_schema(
        operation_id="change_season_game", request=SeasonGameChange, responses=SeasonGameDocument
    )
    def patch(self, request: Request, season_id: UUID, game_id: UUID) -> Response:
        """Correct a game's date, whether it is practice, or who takes its places."""
        season = season_for(self.caller, season_id, organise=True)
        season_games.change_season_game(season, game_id, self.body(SeasonGameChange))
        return Response(season_game_document(season, game_id))

    @extend_schema(operation_id="detach_game", responses={204: None})
    def delete(self, request: Request, season_id: UUID, game_id: UUID) -> Response:
        """Make an attached game a casual one again."""
        season_games.detach(season_for(self.caller, season_id, organise=True), game_id)
        return Response(status=204)


class SubstitutesView(LeagueView):
    @extend_schema(
        operation_id="substitute", request=NewSubstitute, responses={201: SeasonGameDocument}
    )
    def post(self, request: Request, season_id: UUID, game_id: UUID) -> Response:
        """Let a member or guest take over a seat. A referee may do this too."""
        season_for(self.caller, season_id)
        new = self.body(NewSubstitute, MOST_SEATS)
        season = season_for(self.caller, season_id, organise=new.takes_place)
        season_games.substitute(season, game_id, new, self.caller)
        return Response(season_game_document(season, game_id), 201)
