"""A season's settings, and its penalties."""

import datetime as dt
from typing import Any
from uuid import UUID

from msgspec import Struct

from scorekeeper.leagues.documents.people import MemberDocument, member_document
from scorekeeper.leagues.models import Club, Penalty, Season
from scorekeeper.leagues.table_sizes import sides_by_size, usual_size


class SeasonDocument(Struct, frozen=True):
    """`players` lists the table sizes that its rules allow, of which `table_size` is the usual."""

    id: UUID
    club: UUID
    name: str
    kind: str
    starts: dt.date
    ends: dt.date
    preset: str | None
    rules: dict[str, Any]
    points: dict[str, list[float]]
    attendance_points: float
    best_games: int | None
    min_games: int
    tie_breaks: list[str]
    table_sizes: list[int]
    pairs: list[list[str]]
    by_matches: bool
    closed: bool
    players: list[int]
    table_size: int


class LeaguePenaltyDocument(Struct, frozen=True):
    id: UUID
    member: MemberDocument
    points: float
    reason: str
    created_at: dt.datetime


def season_document(season: Season) -> SeasonDocument:
    return SeasonDocument(
        id=season.id,
        club=season.club_id,
        name=season.name,
        kind=season.kind,
        starts=season.starts,
        ends=season.ends,
        preset=season.preset or None,
        rules=season.rules,
        points=season.points,
        attendance_points=season.attendance_points,
        best_games=season.best_games,
        min_games=season.min_games,
        tie_breaks=season.tie_breaks,
        table_sizes=season.table_sizes,
        pairs=season.pairs,
        by_matches=season.by_matches,
        closed=season.closed,
        players=list(sides_by_size(season)),
        table_size=usual_size(season),
    )


def season_documents(club: Club) -> list[SeasonDocument]:
    """The latest first."""
    return [season_document(each) for each in club.seasons.order_by("-starts", "name")]


def penalty_document(penalty: Penalty) -> LeaguePenaltyDocument:
    member = member_document(penalty.member)
    return LeaguePenaltyDocument(
        penalty.id, member, penalty.points, penalty.reason, penalty.created_at
    )


def penalty_documents(season: Season) -> list[LeaguePenaltyDocument]:
    penalties = season.penalties.select_related("member").order_by("-created_at")
    return [penalty_document(each) for each in penalties]
