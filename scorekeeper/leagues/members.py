"""A club's members and guests."""

from collections.abc import Iterable, Sequence
from uuid import UUID

from django.db.models import Q
from django.shortcuts import get_object_or_404
from django.utils.translation import gettext as _
from msgspec import UNSET, Struct, UnsetType

from scorekeeper.games.problems import Conflict
from scorekeeper.leagues.changes import apply, given
from scorekeeper.leagues.locks import changing_club
from scorekeeper.leagues.models import Club, Import, Match, Member, Night, SeasonGame
from scorekeeper.leagues.problems import malformed
from scorekeeper.leagues.staleness import mark_club_stale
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
