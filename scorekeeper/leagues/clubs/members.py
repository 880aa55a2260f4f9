"""A club's members and guests, and making one of two who are the same person."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any
from uuid import UUID

from django.db.models import Q
from django.shortcuts import get_object_or_404
from django.utils.translation import gettext as _
from msgspec import UNSET, Struct, UnsetType

from scorekeeper.leagues.changes import apply, given
from scorekeeper.leagues.locks import changing_club
from scorekeeper.leagues.models import Club, Import, Match, Member, Night, Season, SeasonGame
from scorekeeper.leagues.problems import malformed
from scorekeeper.leagues.staleness import mark_club_stale, mark_stale
from scorekeeper.plumbing.problems import Conflict
from scorekeeper.rules.fields import Name

FORMER_NAMES_KEPT = 20


class NewMember(Struct, frozen=True, forbid_unknown_fields=True):
    """A `guest` takes a place at the table, but no row in the standings."""

    name: Name
    guest: bool = False


class MemberChange(Struct, frozen=True, forbid_unknown_fields=True):
    """A guest who becomes a member brings along their games in open seasons."""

    name: Name | UnsetType = UNSET
    guest: bool | UnsetType = UNSET


def add_member(club: Club, new: NewMember) -> Member:
    with changing_club(club.id) as club:
        return club.members.create(**given(new))


def change_member(member: Member, change: MemberChange) -> Member:
    with changing_club(member.club_id) as club:
        member = get_object_or_404(club.members.current(), id=member.id)
        if change.name not in (UNSET, member.name):
            remember_names(member, [member.name])
        if change.guest not in (UNSET, member.guest):
            mark_club_stale(club)
        apply(given(change), member)
        member.save()
    return member


def remove_member(member: Member) -> None:
    """Only someone entered by mistake: anyone who has played is merged instead."""
    with changing_club(member.club_id) as club:
        named, of_club = str(member.id), Q(season__club=club)
        uses = (
            SeasonGame.objects.filter(of_club, members__icontains=named),
            Night.objects.filter(of_club, Q(rounds__icontains=named) | Q(members__icontains=named)),
            Match.objects.filter(of_club, members__icontains=named),
            Import.objects.filter(of_club, status__in=Import.UNFINISHED),
            club.seasons.filter(pairs__icontains=named),
            club.members.filter(merged_into=member),
            member.penalties.all(),
        )
        if any(use.exists() for use in uses):
            raise Conflict(_("This member has a part in a season. Merge or rename them instead."))
        member.delete()


def remember_names(member: Member, names: Iterable[str]) -> None:
    member.former_names = list(dict.fromkeys([*member.former_names, *names]))[-FORMER_NAMES_KEPT:]


def members_named(club_id: UUID, ids: Sequence[str], field: str = "members") -> list[Member]:
    """In the order of `ids`, each of which must be a different member of this club."""
    found = Member.objects.current().filter(club=club_id, id__in=ids)
    known = {str(member.id): member for member in found}
    members: dict[str, Member] = {}
    for each in ids:
        if each not in known:
            raise malformed(field, _("%(id)s is not a member of this club.") % {"id": each})
        if each in members:
            raise malformed(field, _("%(name)s is listed twice.") % {"name": known[each].name})
        members[each] = known[each]
    return list(members.values())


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
