"""How matches stand."""

from collections import defaultdict
from uuid import UUID

from django.db.models import QuerySet
from msgspec import Struct

from scorekeeper.leagues.documents.games import SeasonGameDocument, game_documents
from scorekeeper.leagues.documents.people import MemberDocument, people_of
from scorekeeper.leagues.matches import match_score, next_players
from scorekeeper.leagues.models import Match, Season
from scorekeeper.leagues.results import results_of
from scorekeeper.leagues.standings import GameResult


class MatchStanding(Struct, frozen=True):
    members: list[MemberDocument]
    place: int
    wins: int
    second_places: int
    total: int


class MatchDocument(Struct, frozen=True):
    """`sides` is empty until a game is finished. `next` seats the next game, if one is due."""

    id: UUID
    season: UUID
    night: UUID | None
    members: list[MemberDocument]
    decided: bool
    sides: list[MatchStanding]
    next: list[MemberDocument]
    games: list[SeasonGameDocument]


def match_document(match: Match) -> MatchDocument:
    return _matches(match.season, Match.objects.filter(id=match.id))[0]


def match_documents(season: Season) -> list[MatchDocument]:
    """The latest first."""
    return _matches(season, season.matches.order_by("-created_at"))


def _matches(season: Season, matches: QuerySet[Match]) -> list[MatchDocument]:
    people, games = people_of(season.club_id), season.games.filter(match__in=matches)
    results: defaultdict[str | None, list[GameResult]] = defaultdict(list)
    for result in results_of(season, games):
        results[result.match].append(result)
    played: defaultdict[UUID | None, list[SeasonGameDocument]] = defaultdict(list)
    for game in reversed(game_documents(season, games, people)):
        played[game.match].append(game)
    documents = []
    for match in matches:
        score = match_score(results[str(match.id)])
        sides = [
            MatchStanding(
                [people[member] for member in side.members if member],
                side.place,
                side.wins,
                side.second_places,
                side.total,
            )
            for side in score.sides
        ]
        documents.append(
            MatchDocument(
                id=match.id,
                season=season.id,
                night=match.night_id,
                members=[people[member] for member in match.members],
                decided=score.decided,
                sides=sides,
                next=[people[member] for member in next_players(match, score)],
                games=played[match.id],
            )
        )
    return documents
