"""Making one member of two who are the same person. Closed seasons keep them apart."""

from collections.abc import Mapping
from typing import Any
from uuid import UUID

from django.db.models import Q
from django.utils.translation import gettext as _

from scorekeeper.games.problems import Conflict
from scorekeeper.leagues.locks import changing_club
from scorekeeper.leagues.members import members_named, remember_names
from scorekeeper.leagues.models import Member, Season
from scorekeeper.leagues.problems import malformed
from scorekeeper.leagues.staleness import mark_stale

_NIGHT_FIELDS = ("members", "pins", "apart", "pairs", "rounds")


def merge(duplicate: Member, into: str) -> Member:
    if into == str(duplicate.id):
        raise malformed("into", _("must be another member."))
    with changing_club(duplicate.club_id) as club:
        duplicate, kept = members_named(club.id, [str(duplicate.id), into], "into")
        club.members.filter(Q(id=duplicate.id) | Q(merged_into=duplicate)).update(merged_into=kept)
        remember_names(kept, [*duplicate.former_names, duplicate.name])
        kept.save()
        for season in club.seasons.filter(closed=False):
            for night in season.nights.filter(closed=False):
                if {str(duplicate.id), into} <= set(night.members):
                    detail = _("Both are at the night of %(date)s. Take one off it, or close it.")
                    raise Conflict(detail % {"date": night.date})
            follow_merges(season)
    return kept


def merges_in(season: Season) -> dict[str, str]:
    """For each merged member of the season's club, who they now are."""
    merged = Member.objects.filter(club=season.club_id).exclude(merged_into=None)
    return {str(old): str(new) for old, new in merged.values_list("id", "merged_into")}


def follow_merges(season: Season) -> None:
    """Make an open season name only current members. The club must be locked."""
    merges = merges_in(season)
    if not merges:
        return
    pairs = _renamed(season.pairs, merges)
    if len({member for pair in pairs for member in pair}) < 2 * len(pairs):
        detail = _("One person would have two places in the pairs of the season “%(season)s”.")
        raise Conflict(detail % {"season": season.name})
    # The season's row is locked before its games' places, as a purge does it.
    season.pairs = pairs
    season.save(update_fields=["pairs"])
    mark_stale(season.id)
    for game_id, members in list(season.games.values_list("game", "members")):
        if merges.keys() & members.values():
            season.games.filter(game=game_id).update(members=_renamed(members, merges))
    for match in season.matches.all():
        if merges.keys() & match.members:
            season.matches.filter(id=match.id).update(members=_renamed(match.members, merges))
    for night in season.nights.all():
        fields = {name: _renamed(getattr(night, name), merges) for name in _NIGHT_FIELDS}
        fields["members"] = list(dict.fromkeys(fields["members"]))
        fields["apart"] = [two for two in fields["apart"] if two[0] != two[1]]
        season.nights.filter(id=night.id).update(**fields)
    for old, new in merges.items():
        season.penalties.filter(member=UUID(old)).update(member=UUID(new))


def _renamed(value: Any, merges: Mapping[str, str]) -> Any:
    """A JSON value with every merged member's id replaced."""
    if isinstance(value, dict):
        return {key: _renamed(each, merges) for key, each in value.items()}
    if isinstance(value, list):
        return [_renamed(each, merges) for each in value]
    return merges.get(value, value) if isinstance(value, str) else value
