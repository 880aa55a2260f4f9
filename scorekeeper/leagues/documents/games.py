"""A season's games, from the summaries on their rows. Nothing is folded."""

import datetime as dt
from collections.abc import Mapping
from uuid import UUID

from django.db.models import QuerySet
from django.http import Http404
from django.utils.translation import gettext_lazy as _
from msgspec import Struct

from scorekeeper.leagues.documents.people import MemberDocument, people_of
from scorekeeper.leagues.models import Build, Season, SeasonGame
from scorekeeper.leagues.results import credited_player
from scorekeeper.leagues.standings import Reason

GAMES_A_PAGE = 100
REASONS = {
    Reason.PRACTICE: _("A practice game."),
    Reason.BEFORE_SEASON: _("Played before the season."),
    Reason.AFTER_SEASON: _("Played after the season."),
    Reason.NO_MATCH: _("Not part of a match."),
    Reason.MATCH_UNDECIDED: _("Its match is not decided yet."),
    Reason.MATCH_ALREADY_DECIDED: _("Its match was already decided."),
}


class Participant(Struct, frozen=True):
    """`member` is null for a substitute entered at the table whom no organiser has identified."""

    player: str
    seat: int
    member: MemberDocument | None
    substitute: bool
    takes_place: bool


class SideResult(Struct, frozen=True):
    players: list[Participant]
    total: int
    place: int | None


class SeasonGameDocument(Struct, frozen=True):
    """A finished game that is not `counted` has a `reason`, and the same in words as `why`."""

    id: UUID
    season: UUID
    date: dt.date
    played_on: dt.date | None
    practice: bool
    origin: str
    night: UUID | None
    round: int | None
    table: int | None
    match: UUID | None
    status: str
    contested: bool
    sides: list[SideResult]
    counted: bool
    reason: str | None
    why: str | None


class SeasonGamePage(Struct, frozen=True):
    """`next` is the number of the next page."""

    results: list[SeasonGameDocument]
    count: int
    next: int | None


def game_page(season: Season, page: int = 1) -> SeasonGamePage:
    """The latest first."""
    shown = slice((page - 1) * GAMES_A_PAGE, page * GAMES_A_PAGE)
    games = game_documents(season, season.games.all(), people_of(season.club_id), shown)
    count = season.games.count()
    return SeasonGamePage(games, count, page + 1 if shown.stop < count else None)


def season_game_document(season: Season, game_id: UUID) -> SeasonGameDocument:
    found = game_documents(season, season.games.filter(game=game_id), people_of(season.club_id))
    if not found:
        raise Http404
    return found[0]


def game_documents(
    season: Season,
    games: QuerySet[SeasonGame],
    people: Mapping[str, MemberDocument],
    shown: slice = slice(None),
) -> list[SeasonGameDocument]:
    uncounted = Build.objects.values_list("uncounted", flat=True).get(season=season)
    dated = games.select_related("game").annotate(date=SeasonGame.date_in(season.club.zone))
    latest_first = dated.order_by("-date", "-game__created_at", "-sheet_row", "game")
    return [
        _game(each, each.date, people, uncounted.get(str(each.game_id)))
        for each in latest_first[shown]
    ]


def _game(
    placed: SeasonGame, date: dt.date, people: Mapping[str, MemberDocument], reason: Reason | None
) -> SeasonGameDocument:
    game = placed.game
    players = [
        Participant(
            player=player,
            seat=seat,
            member=people.get(placed.members.get(player)),
            substitute=player != ids[0],
            takes_place=player == credited_player(ids, placed.credited),
        )
        for seat, ids in enumerate(game.players)
        for player in ids
    ]
    return SeasonGameDocument(
        id=game.id,
        season=placed.season_id,
        date=date,
        played_on=placed.played_on,
        practice=placed.practice,
        origin=placed.origin,
        night=placed.night_id,
        round=placed.round,
        table=placed.table,
        match=placed.match_id,
        status=game.status,
        contested=game.contested,
        sides=[
            SideResult(
                [each for each in players if each.seat % len(game.totals) == side],
                total,
                game.places[side] if game.places else None,
            )
            for side, total in enumerate(game.totals)
        ],
        counted=game.status == "finished" and reason is None,
        reason=reason,
        why=str(REASONS[reason]) if reason else None,
    )
