"""Accounts, clubs, those who run them, and members by name."""

from collections.abc import Iterable
from datetime import datetime
from uuid import UUID

from django.contrib.auth.models import User
from django.shortcuts import get_object_or_404
from msgspec import UNSET, Struct, UnsetType

from scorekeeper.leagues.accounts.logging_in import display_name
from scorekeeper.leagues.accounts.signing_up import open_invitations
from scorekeeper.leagues.clubs.members import NAMELESS, labelled
from scorekeeper.leagues.models import Club, Invitation, Member, Official


class MemberDocument(Struct, frozen=True):
    """`label` is the name, with a number if another member has it too: "Anna (2)"."""

    id: str
    name: str
    guest: bool
    label: str

    @property
    def is_erased(self) -> bool:
        """They keep their results, but no form offers them for anything new."""
        return self.name == NAMELESS


def member_document(member: Member) -> MemberDocument:
    return people_of(member.club_id)[str(member.id)]


def member_documents(club: Club) -> list[MemberDocument]:
    """Members and guests, by name."""
    people = people_of(club.id)
    return by_name(
        people[str(each)] for each in club.members.current().values_list("id", flat=True)
    )


class _People(dict[str, MemberDocument]):
    def __missing__(self, member_id: str) -> MemberDocument:
        """What was read or built a moment ago may name someone who has since been removed."""
        return MemberDocument(member_id, NAMELESS, False, NAMELESS)


def people_of(club_id: UUID) -> dict[str, MemberDocument]:
    """By id, everyone whom a season may name, merged members too."""
    people = (MemberDocument(*each) for each in labelled(club_id))
    return _People((each.id, each) for each in people)


def by_name(members: Iterable[MemberDocument]) -> list[MemberDocument]:
    return sorted(members, key=lambda member: (member.label.casefold(), member.id))


class ClubDocument(Struct, frozen=True):
    """`role` is the reader's own."""

    id: UUID
    name: str
    time_zone: str
    public: bool
    role: str
    public_seating: bool


class AccountDocument(Struct, frozen=True):
    id: int
    username: str
    email: str
    clubs: list[ClubDocument]


class OfficialDocument(Struct, frozen=True):
    id: UUID
    account: int
    username: str
    role: str


class InvitationDocument(Struct, frozen=True):
    """`secret` and `url` are shown once, when it is made. Without a club, it is for signing up."""

    id: UUID
    club: UUID | None
    club_name: str | None
    role: str
    expires_at: datetime
    secret: str | UnsetType = UNSET
    url: str | UnsetType = UNSET


def club_document(club: Club, account: User) -> ClubDocument:
    return _club(club, get_object_or_404(account.offices, club=club))


def account_document(account: User) -> AccountDocument:
    offices = account.offices.select_related("club").order_by("club__name", "club__created_at")
    clubs = [_club(official.club, official) for official in offices]
    return AccountDocument(account.pk, display_name(account), account.email, clubs)


def official_documents(club: Club) -> list[OfficialDocument]:
    officials = club.officials.select_related("account").order_by("role", "account__username")
    return [
        OfficialDocument(each.id, each.account_id, display_name(each.account), each.role)
        for each in officials
    ]


def invitation_document(invitation: Invitation) -> InvitationDocument:
    name = invitation.club.name if invitation.club else None
    return InvitationDocument(
        invitation.id, invitation.club_id, name, invitation.role, invitation.expires_at
    )


def invitation_documents(club: Club) -> list[InvitationDocument]:
    """Those still unused. For organisers."""
    unused = open_invitations().filter(club=club).select_related("club")
    return [invitation_document(each) for each in unused]


def _club(club: Club, official: Official) -> ClubDocument:
    return ClubDocument(
        club.id, club.name, club.time_zone, club.public, official.role, club.public_seating
    )
