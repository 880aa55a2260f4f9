"""A club's members and guests, and making one of two who are the same person."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from typing import Any
from uuid import UUID

from django.db.models import JSONField, Q, QuerySet, TextField, Value
from django.db.models.functions import Cast, Replace
from django.shortcuts import get_object_or_404
from django.utils.translation import gettext as _
from msgspec import UNSET, Struct, UnsetType

from scorekeeper.leagues.changes import apply, given
from scorekeeper.leagues.locks import changing_club
from scorekeeper.leagues.models import Club, Import, Match, Member, Night, Season, SeasonGame
from scorekeeper.leagues.staleness import mark_all_time_stale, mark_club_stale, mark_stale
from scorekeeper.plumbing.problems import Conflict, MalformedProblem
from scorekeeper.rules.fields import Name

FORMER_NAMES_KEPT = 20
# What someone is called of whom only the id is left.
NAMELESS = "?"
# An old SQLite takes no more than 999 values in one statement.
_ROWS_AT_ONCE = 900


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
        member = get_object_or_404(club.members.current(), id=member.id)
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
            raise MalformedProblem(
                _("%(id)s is not a member of this club.") % {"id": each}, field=field
            )
        if each in members:
            raise MalformedProblem(
                _("%(name)s is listed twice.") % {"name": known[each].name}, field=field
            )
        members[each] = known[each]
    return list(members.values())


def recover(club_id: UUID, seated: Sequence[str]) -> list[str]:
    """Who the people at a night's table are now. The club must be locked.

    Release 1.0.0 could seat someone at the moment when they were merged or removed. Those who
    were removed come back without their names, so that their tables can play.
    """
    found = Member.objects.filter(club=club_id, id__in=seated).values_list("id", "merged_into")
    now = {str(member): str(kept or member) for member, kept in found}
    for lost in set(seated) - now.keys():
        Member.objects.create(id=UUID(lost), club_id=club_id, name=NAMELESS)
    return [now.get(member, member) for member in seated]


def merge(duplicate: Member, into: str) -> Member:
    if into == str(duplicate.id):
        raise MalformedProblem(_("Choose another member to merge into."), field="into")
    with changing_club(duplicate.club_id) as club:
        duplicate, kept = members_named(club.id, [str(duplicate.id), into], "into")
        club.members.filter(Q(id=duplicate.id) | Q(merged_into=duplicate)).update(merged_into=kept)
        remember_names(kept, [*duplicate.former_names, duplicate.name])
        kept.save()
        open_nights = Night.objects.filter(season__club=club, season__closed=False, closed=False)
        with_duplicate = open_nights.filter(members__icontains=str(duplicate.id))
        both = with_duplicate.filter(members__icontains=into)
        if date := both.values_list("date", flat=True).first():
            detail = _("Both are at the night of %(date)s. Take one off it, or close it.")
            raise Conflict(detail % {"date": date})
        for season in club.seasons.filter(closed=False):
            follow_merges(season)
        mark_all_time_stale(club.id)
    return kept


def merges_in(season: Season) -> dict[str, str]:
    """For each merged member of the season's club, who they now are."""
    merged = Member.objects.filter(club=season.club_id).exclude(merged_into=None)
    return {str(old): str(new) for old, new in merged.values_list("id", "merged_into")}


def follow_merges(season: Season) -> None:
    """Make an open season name only current members. The club must be locked.

    It is one transaction, so that nobody is ever half merged, and the database does the rewriting.
    """
    merges = merges_in(season)
    if not merges:
        return
    pairs = [[merges.get(one, one) for one in pair] for pair in season.pairs]
    if len({member for pair in pairs for member in pair}) < 2 * len(pairs):
        detail = _("One person would have two places in the pairs of the season “%(season)s”.")
        raise Conflict(detail % {"season": season.name})
    for field in ("rounds", "pins", "pairs"):
        _rename(season.nights.all(), field, merges)
    for night in season.nights.only("season", "members", "apart"):
        if merges.keys() & set(night.members).union(*night.apart):
            night.members = list(dict.fromkeys(merges.get(one, one) for one in night.members))
            apart = [[merges.get(one, one) for one in two] for two in night.apart]
            night.apart = [two for two in apart if two[0] != two[1]]
            night.save(update_fields=["members", "apart"])
    _rename(season.matches.all(), "members", merges)
    for penalty in season.penalties.filter(member__merged_into__isnull=False):
        penalty.member_id = UUID(merges[str(penalty.member_id)])
        penalty.save(update_fields=["member"])
    # Appends wait for this row, so it comes late. A purge too locks it before a game's place.
    season.pairs = pairs
    season.save(update_fields=["pairs"])
    mark_stale(season.id)
    _rename(season.games.all(), "members", merges)


def _rename(rows: QuerySet[Any], field: str, merges: Mapping[str, str]) -> None:
    """Replace merged members' ids wherever they stand in a JSON field."""
    text, naming = Cast(field, TextField()), defaultdict(list)
    for row_id, stored in rows.values_list("pk", text):
        for old in merges.keys() & stored.split('"'):
            naming[old].append(row_id)
    for old, ids in naming.items():
        renamed = Cast(Replace(text, Value(old), Value(merges[old])), JSONField())
        for start in range(0, len(ids), _ROWS_AT_ONCE):
            rows.filter(pk__in=ids[start : start + _ROWS_AT_ONCE]).update(**{field: renamed})
