"""Members by name."""

from collections.abc import Iterable
from uuid import UUID

from msgspec import Struct

from scorekeeper.leagues.models import Club, Member


class MemberDocument(Struct, frozen=True):
    id: str
    name: str
    guest: bool


def member_document(member: Member) -> MemberDocument:
    return MemberDocument(str(member.id), member.name, member.guest)


def member_documents(club: Club) -> list[MemberDocument]:
    """Members and guests, by name."""
    return by_name(map(member_document, club.members.current()))


def people_of(club_id: UUID) -> dict[str, MemberDocument]:
    """By id, everyone whom a season may name, merged members too."""
    members = Member.objects.filter(club=club_id).values_list("id", "name", "guest")
    return {str(id_): MemberDocument(str(id_), name, guest) for id_, name, guest in members}


def by_name(members: Iterable[MemberDocument]) -> list[MemberDocument]:
    return sorted(members, key=lambda member: (member.name.casefold(), member.id))
