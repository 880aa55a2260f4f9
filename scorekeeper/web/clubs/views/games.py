"""A season's games and matches, and bringing in a casual game."""

from uuid import UUID

from django.core.paginator import Paginator
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404

from scorekeeper.games import folds
from scorekeeper.games.documents.game import game_document
from scorekeeper.games.models import Game, Grant, Role
from scorekeeper.leagues.clubs.documents import member_documents
from scorekeeper.leagues.models import Season, SeasonGame
from scorekeeper.leagues.permissions import season_for
from scorekeeper.leagues.seasons.documents import (
    GAMES_A_PAGE,
    game_page,
    match_documents,
    season_game_document,
)
from scorekeeper.leagues.seasons.service import sides_by_size
from scorekeeper.leagues.spreadsheets import name_key
from scorekeeper.plumbing.callers import caller_of
from scorekeeper.web.clubs.pages import club_page, show_season, today

# Each is folded to learn its players' names.
CASUAL_GAMES_LISTED = 30


@club_page
def games(request: HttpRequest, season_id: UUID) -> HttpResponse:
    season = season_for(caller_of(request), season_id)
    page = Paginator(range(season.games.count()), GAMES_A_PAGE).get_page(request.GET.get("page"))
    games = game_page(season, page.number).results
    return show_season(request, "season/games", season, games=games, page=page)


@club_page
def game(request: HttpRequest, season_id: UUID, game_id: UUID) -> HttpResponse:
    season = season_for(caller_of(request), season_id)
    game = season_game_document(season, game_id)
    players = sorted((one for side in game.sides for one in side.players), key=lambda p: p.seat)
    return show_season(
        request,
        "season/game",
        season,
        game=game,
        players=players,
        seated=list({each.seat: each for each in players}.values()),
        members=member_documents(season.club),
    )


@club_page
def new(request: HttpRequest, season_id: UUID) -> HttpResponse:
    season = season_for(caller_of(request), season_id, organise=True)
    sides = sides_by_size(season)
    return show_season(
        request,
        "season/new_game",
        season,
        seats=range(1, max(sides) + 1),
        partnerships=any(size > count for size, count in sides.items()),
        members=member_documents(season.club),
        out_of_season=not season.starts <= today(season.club) <= season.ends,
    )


@club_page
def matches(request: HttpRequest, season_id: UUID) -> HttpResponse:
    season = season_for(caller_of(request), season_id)
    return show_season(request, "season/matches", season, matches=match_documents(season))


@club_page
def attachable(request: HttpRequest, season_id: UUID) -> HttpResponse:
    season = season_for(caller_of(request), season_id, organise=True)
    latest = _casual_games(request, season).order_by("-updated_at")[:CASUAL_GAMES_LISTED]
    games = [(each, game_document(folds.current(each))) for each in latest]
    return show_season(request, "season/attachable", season, games=games)


@club_page
def attach(request: HttpRequest, season_id: UUID, game_id: UUID) -> HttpResponse:
    season = season_for(caller_of(request), season_id, organise=True)
    casual = get_object_or_404(_casual_games(request, season), id=game_id)
    game, members = game_document(folds.current(casual)), member_documents(season.club)
    starters = {each.seat: each.name for each in game.players}
    starters |= {each.seat: each.leaves.name for each in reversed(game.substitutions)}
    named = {name_key(each.name): each.id for each in members}
    seats = [(name, named.get(name_key(name))) for name in starters.values()]
    return show_season(request, "season/attach", season, game=game, seats=seats, members=members)


def _casual_games(request: HttpRequest, season: Season) -> QuerySet[Game]:
    """Those of the season's kind that this browser owns, and that no season has."""
    owned = Grant.objects.filter(holder=caller_of(request).holder or "", role=Role.OWNER)
    games = Game.objects.filter(kind=season.kind, id__in=owned.values("game"))
    return games.exclude(id__in=SeasonGame.objects.values("game"))
