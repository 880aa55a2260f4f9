"""Members and guests."""

from uuid import UUID

from drf_spectacular.utils import extend_schema
from msgspec import Struct
from rest_framework.request import Request
from rest_framework.response import Response

from scorekeeper.leagues import members, merging
from scorekeeper.leagues.api.base import LeagueView
from scorekeeper.leagues.documents.people import MemberDocument, member_document, member_documents
from scorekeeper.leagues.documents.records import MemberCareer, career_document
from scorekeeper.leagues.members import MemberChange, NewMember
from scorekeeper.leagues.permissions import club_for, member_for
from scorekeeper.rules.fields import Id


class MemberList(Struct):
    results: list[MemberDocument]


class Merger(Struct, forbid_unknown_fields=True):
    into: Id


class MembersView(LeagueView):
    @extend_schema(operation_id="list_members", responses=MemberList)
    def get(self, request: Request, club_id: UUID) -> Response:
        """The club's members and guests, by name."""
        return Response(MemberList(member_documents(club_for(self.caller, club_id))))

    @extend_schema(operation_id="add_member", request=NewMember, responses={201: MemberDocument})
    def post(self, request: Request, club_id: UUID) -> Response:
        """Add a member or a guest. Neither needs an account."""
        club = club_for(self.caller, club_id, organise=True)
        return Response(member_document(members.add_member(club, self.body(NewMember))), 201)


class MemberView(LeagueView):
    @extend_schema(operation_id="get_member", responses=MemberCareer)
    def get(self, request: Request, member_id: UUID) -> Response:
        """A member, with their row in each season."""
        return Response(career_document(member_for(self.caller, member_id)))

    @extend_schema(operation_id="change_member", request=MemberChange, responses=MemberDocument)
    def patch(self, request: Request, member_id: UUID) -> Response:
        """Rename a member, or make a guest a member."""
        member = member_for(self.caller, member_id, organise=True)
        return Response(member_document(members.change_member(member, self.body(MemberChange))))

    @extend_schema(operation_id="remove_member", responses={204: None})
    def delete(self, request: Request, member_id: UUID) -> Response:
        """Remove someone who has no part in any season."""
        members.remove_member(member_for(self.caller, member_id, organise=True))
        return Response(status=204)


class MergeView(LeagueView):
    @extend_schema(operation_id="merge_member", request=Merger, responses=MemberDocument)
    def post(self, request: Request, member_id: UUID) -> Response:
        """Give this member's games in open seasons to another, who is the same person."""
        member = member_for(self.caller, member_id, organise=True)
        return Response(member_document(merging.merge(member, self.body(Merger).into)))
