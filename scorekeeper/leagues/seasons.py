"""Opening, changing, closing and reopening a season."""

import datetime as dt
from typing import Annotated, Any

from django.utils.translation import gettext as _
from msgspec import UNSET, Meta, Struct, UnsetType

from scorekeeper.games.problems import Conflict
from scorekeeper.leagues.changes import apply, given
from scorekeeper.leagues.locks import changing_club, changing_season, check_open
from scorekeeper.leagues.members import members_named
from scorekeeper.leagues.merging import follow_merges
from scorekeeper.leagues.models import Build, Club, Import, Season
from scorekeeper.leagues.problems import malformed
from scorekeeper.leagues.seating import MAX_PLAYERS
from scorekeeper.leagues.staleness import mark_stale
from scorekeeper.leagues.standings import DEFAULT_TIE_BREAKS, TieBreak
from scorekeeper.leagues.table_sizes import sides_at, sides_by_size
from scorekeeper.rules.fields import LARGEST_NUMBER, MOST_SEATS, Count, Id, Name, Positive
from scorekeeper.rules.registry import KIND_NAMES

LeaguePoints = Annotated[float, Meta(ge=-LARGEST_NUMBER, le=LARGEST_NUMBER)]
Ladders = dict[str, tuple[LeaguePoints, ...]]
Pairs = Annotated[tuple[tuple[Id, Id], ...], Meta(max_length=MAX_PLAYERS // 2)]
TableSizes = Annotated[tuple[int, ...], Meta(max_length=MOST_SEATS)]


class NewSeason(Struct, frozen=True, forbid_unknown_fields=True):
    """`starts` and `ends` are both included. `points` is by number of sides: {"3": [2, 1, 0]}.

    `pairs` are fixed partnerships, each seated and ranked as one. With `by_matches`, a decided
    best-of-three match scores as one game would.
    """

    name: Name
    kind: Annotated[str, Meta(extra_json_schema={"enum": list(KIND_NAMES)})]
    starts: dt.date
    ends: dt.date
    preset: str | None = None
    rules: dict[str, Any] = {}
    points: Ladders = {}
    attendance_points: LeaguePoints = 0
    best_games: Positive | None = None
    min_games: Count = 0
    tie_breaks: tuple[TieBreak, ...] = DEFAULT_TIE_BREAKS
    table_sizes: TableSizes = ()
    pairs: Pairs = ()
    by_matches: bool = False


class SeasonChange(Struct, frozen=True, forbid_unknown_fields=True):
    """New house rules are for games not yet begun. A `closed` season can only be reopened."""

    name: Name | UnsetType = UNSET
    starts: dt.date | UnsetType = UNSET
    ends: dt.date | UnsetType = UNSET
    preset: str | UnsetType | None = UNSET
    rules: dict[str, Any] | UnsetType = UNSET
    points: Ladders | UnsetType = UNSET
    attendance_points: LeaguePoints | UnsetType = UNSET
    best_games: Positive | UnsetType | None = UNSET
    min_games: Count | UnsetType = UNSET
    tie_breaks: tuple[TieBreak, ...] | UnsetType = UNSET
    table_sizes: TableSizes | UnsetType = UNSET
    pairs: Pairs | UnsetType = UNSET
    by_matches: bool | UnsetType = UNSET
    closed: bool | UnsetType = UNSET


def open_season(club: Club, new: NewSeason) -> Season:
    with changing_club(club.id) as club:
        season = Season(club=club)
        _set(season, given(new))
        season.save()
        Build.objects.create(season=season)
    return season


def change_season(season: Season, change: SeasonChange) -> Season:
    fields = given(change)
    with changing_season(season, even_closed=True) as season:
        closed = fields.pop("closed", season.closed)
        if season.closed and not closed:
            _set_closed(season, False)
            follow_merges(season)
        if fields:
            check_open(season)
            _set(season, fields)
            # Never the whole row: an append may be raising its version.
            season.save(update_fields=fields)
        mark_stale(season.id)
        _set_closed(season, closed)
    return season


def delete_season(season: Season) -> None:
    with changing_season(season) as season:
        if season.games.exists() or season.imports.filter(status__in=Import.UNFINISHED).exists():
            raise Conflict(_("This season has games. Purge them first, or close the season."))
        season.delete()


def _set_closed(season: Season, closed: bool) -> None:
    season.closed = closed
    season.save(update_fields=["closed"])


def _set(season: Season, fields: dict[str, Any]) -> None:
    apply(fields, season)
    season.preset = season.preset or ""
    sides = sides_by_size(season)
    if season.ends < season.starts:
        raise malformed("ends", _("a season cannot end before it starts."))
    for count, ladder in season.points.items():
        if count != str(len(ladder)) or not 2 <= len(ladder) <= MOST_SEATS:
            cause = _('give one number for each place, by number of sides: {"3": [2, 1, 0]}.')
            raise malformed("points", cause)
    if len(set(season.tie_breaks)) < len(season.tie_breaks):
        raise malformed("tie_breaks", _("each tie-break applies once."))
    for size in season.table_sizes:
        sides_at(season, size, "table_sizes")
    if season.pairs and not any(size == 2 * count for size, count in sides.items()):
        raise malformed("pairs", _("with these rules the game is not played in partnerships."))
    members_named(season.club_id, [member for pair in season.pairs for member in pair], "pairs")
