"""Erasing a member: from every game that they played, and then from the club's own records."""

from collections.abc import Callable, Collection, Sequence
from uuid import UUID

import msgspec
from django.contrib.auth.models import User
from django.db.models import Q, TextField, Value
from django.db.models.functions import Replace
from django.shortcuts import get_object_or_404
from django.utils.translation import gettext as _

from scorekeeper.games import erasing, folds, log
from scorekeeper.games.access import Actor
from scorekeeper.games.mentions import mentions
from scorekeeper.leagues.clubs.members import NAMELESS
from scorekeeper.leagues.locks import changing_club, turns_at_games
from scorekeeper.leagues.models import BuiltRow, Club, Import, Member, Night, Penalty, SeasonGame
from scorekeeper.leagues.policy import holder_for
from scorekeeper.leagues.staleness import mark_stale
from scorekeeper.plumbing.problems import Conflict

# What is left of the report of an import that named them.
_NAMELESS_IN_REPORT = ("added", "replaced")


def erase_member(member: Member, by: User) -> Member:
    """In short turns. The member's own row comes last, so that a repeat still knows the names."""
    done: set[UUID] = set()
    while True:
        with changing_club(member.club_id) as club:
            member = get_object_or_404(club.members.current(), id=member.id)
            if Import.at_work().filter(season__club=club).exists():
                raise Conflict(_("A spreadsheet is being imported. Try again when that is done."))
            selves = [member, *club.members.filter(merged_into=member)]
            names = {name for each in selves for name in (each.name, *each.former_names)}
            names.discard(NAMELESS)
            # Between two turns they may have begun another game.
            left = {game: ids for game, ids in _players(selves).items() if game not in done}
            if not left:
                _erase_from_club(club, selves, names)
                log.leave_no_trace()
                return club.members.get(id=member.id)
        for turn in turns_at_games(left):
            with changing_club(club.id):
                for game in turn:
                    players = left[game.id] & folds.current(game).state.seating.names.keys()
                    actor = Actor.of(game.id, *holder_for(by))
                    erasing.erase_in(game, actor, erasing.ToErase(tuple(players)), names)
        done.update(left)


def _players(selves: Sequence[Member]) -> dict[UUID, set[str]]:
    """By game, the ids under which they played."""
    ids, naming = {str(each.id) for each in selves}, Q()
    for each in ids:
        naming |= Q(members__icontains=each)
    games = SeasonGame.even_hidden.filter(naming, season__club=selves[0].club_id)
    return {
        game: {player for player, member in members.items() if member in ids}
        for game, members in games.values_list("game", "members")
    }


def _erase_from_club(club: Club, selves: Sequence[Member], names: Collection[str]) -> None:
    ids = [each.id for each in selves]
    others = set(club.members.exclude(id__in=ids).values_list("name", flat=True))
    is_named = mentions(names, others)
    for penalty in Penalty.objects.filter(season__club=club):
        if penalty.member_id in ids or is_named(penalty.reason):
            _erase_reason(penalty)
    nights = Night.objects.filter(season__club=club)
    venues = set(nights.values_list("venue", flat=True))
    nights.filter(venue__in=[venue for venue in venues if is_named(venue)]).update(venue="")
    for job in Import.objects.filter(season__club=club).iterator():
        _erase_from_import(job, is_named)
    club.sheet_roles = {head: role for head, role in club.sheet_roles.items() if not is_named(head)}
    club.save(update_fields=["sheet_roles"])
    club.members.filter(id__in=ids).update(name=NAMELESS, former_names=[])


def _erase_reason(penalty: Penalty) -> None:
    """The built standings repeat it, and those of a closed season are not built again."""
    old, new = (
        f'"reason":{msgspec.json.encode(each).decode()}' for each in (penalty.reason, NAMELESS)
    )
    mark_stale(penalty.season_id)
    rows = BuiltRow.objects.filter(season=penalty.season_id, record__contains=old)
    rows.update(record=Replace("record", Value(old), Value(new), output_field=TextField()))
    penalty.reason = NAMELESS
    penalty.save(update_fields=["reason"])


def _erase_from_import(job: Import, is_named: Callable[[str], bool]) -> None:
    if is_named(msgspec.json.encode([job.report, job.choices, job.error]).decode()):
        counts = {key: job.report[key] for key in _NAMELESS_IN_REPORT if key in job.report}
        # Taking the import back removes those of them who have not played since.
        others = [name for name in job.report.get("new_members", ()) if not is_named(name)]
        job.report = counts | {"new_members": others}
        job.choices = {}
        if job.error:
            job.error = {key: job.error.get(key) for key in ("status", "code")} | {
                "detail": NAMELESS
            }
        job.save(update_fields=["report", "choices", "error"])
