"""League-point penalties."""

from typing import Annotated
from uuid import UUID

from django.shortcuts import get_object_or_404
from msgspec import Meta, Struct

from scorekeeper.leagues.locks import changing_season
from scorekeeper.leagues.members import members_named
from scorekeeper.leagues.models import Penalty, Season
from scorekeeper.leagues.staleness import mark_stale
from scorekeeper.rules.fields import LARGEST_NUMBER, LONGEST_NOTE, Id
from scorekeeper.rules.refusals import Malformed


class NewLeaguePenalty(Struct, frozen=True, forbid_unknown_fields=True):
    """`points` are taken away: 2 costs the member two league points."""

    member: Id
    points: Annotated[float, Meta(gt=0, le=LARGEST_NUMBER)]
    reason: Annotated[str, Meta(max_length=LONGEST_NOTE)]


def penalise(season: Season, new: NewLeaguePenalty) -> Penalty:
    if not new.reason.strip():
        raise Malformed("blank", "reason")
    with changing_season(season) as season:
        [member] = members_named(season.club_id, [new.member], "member")
        mark_stale(season.id)
        return season.penalties.create(member=member, points=new.points, reason=new.reason.strip())


def lift_penalty(season: Season, penalty_id: UUID) -> None:
    with changing_season(season) as season:
        get_object_or_404(season.penalties, id=penalty_id).delete()
        mark_stale(season.id)
