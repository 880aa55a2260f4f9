"""Best-of-three matches."""

import datetime as dt
from collections.abc import Iterable

from django.contrib.auth.models import User
from django.shortcuts import get_object_or_404
from django.utils.translation import gettext as _
from msgspec import Struct

from scorekeeper.games.models import Game
from scorekeeper.games.problems import Conflict
from scorekeeper.leagues import standings
from scorekeeper.leagues.locks import changing_season, night_closed
from scorekeeper.leagues.members import members_named
from scorekeeper.leagues.models import Match, Season, SeasonGame
from scorekeeper.leagues.results import results_of
from scorekeeper.leagues.season_games import Seated, seat_game, table_tokens
from scorekeeper.leagues.table_sizes import sides_at


class NewMatch(Struct, frozen=True, forbid_unknown_fields=True):
    """`members` are by seat."""

    members: Seated


class NewMatchGame(Struct, frozen=True, forbid_unknown_fields=True):
    played_on: dt.date | None = None


def open_match(season: Season, new: NewMatch) -> Match:
    with changing_season(season) as season:
        sides_at(season, len(new.members), "members")
        members_named(season.club_id, new.members)
        return season.matches.create(members=list(new.members))


def delete_match(match: Match) -> None:
    with changing_season(match.season):
        if match.games.exists():
            raise Conflict(_("This match has games. Purge them first."))
        match.delete()


def start_next_game(match: Match, new: NewMatchGame, by: User) -> tuple[Game, dict[str, str]]:
    """The game that is due, with tokens. While one is being played, it is that one."""
    with changing_season(match.season) as season:
        match = get_object_or_404(season.matches, id=match.id)
        placed = match.games.filter(game__status="playing").first()
        if placed is None:
            if match.night and match.night.closed:
                raise night_closed()
            score = match_score(results_of(season, match.games.all()))
            if score.decided:
                raise Conflict(_("This match is decided."))
            placed = SeasonGame(season=season, match=match, night=match.night)
            placed.played_on = None if match.night else new.played_on
            seat_game(placed, next_players(match, score), by)
        return placed.game, table_tokens(placed.game)


def match_score(results: Iterable[standings.GameResult]) -> standings.Match:
    return standings.score_match(result for result in results if not result.practice)


def next_players(match: Match, score: standings.Match) -> list[str]:
    """By seat, with partners opposite. In the end only the leaders play on."""
    if score.decided:
        return []
    seats = [member for row in zip(*score.next_sides, strict=False) for member in row if member]
    return seats if len(score.next_sides) < len(score.sides) else list(match.members)
