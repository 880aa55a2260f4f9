"""Setting a season up, and what an organiser does to it now and then."""

import datetime as dt
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from itertools import zip_longest
from uuid import UUID

from django.http import HttpRequest, HttpResponse
from django.urls import reverse

from scorekeeper.leagues.clubs.documents import member_documents, people_of
from scorekeeper.leagues.imports.documents import import_documents
from scorekeeper.leagues.models import Import
from scorekeeper.leagues.permissions import club_for, season_for
from scorekeeper.leagues.seasons.documents import penalty_documents
from scorekeeper.leagues.seasons.service import NewSeason, sides_by_size
from scorekeeper.leagues.standings import TieBreak
from scorekeeper.leagues.standings.points import Scale
from scorekeeper.plumbing.addresses import site_url
from scorekeeper.plumbing.callers import caller_of
from scorekeeper.plumbing.wording import language
from scorekeeper.rules.registry import KIND_NAMES, all_kinds, kind_named
from scorekeeper.scoresheet.kinds import kind_document
from scorekeeper.web.clubs.pages import club_page, links_stay_here, show_club, show_season, today


@dataclass(frozen=True)
class Ladder:
    """The league points for each place among so many sides."""

    sides: int
    usual: list[float]
    chosen: Sequence[float]


@club_page
def new(request: HttpRequest, club_id: UUID) -> HttpResponse:
    """The game is chosen first, because the rest of the form depends on it."""
    club = club_for(caller_of(request), club_id, organise=True)
    kind = request.GET.get("kind", "")
    if kind not in KIND_NAMES:
        kinds = [kind_document(kind, language()) for kind in all_kinds()]
        return show_club(request, "club/kinds", club, kinds=kinds)
    # From the start of the year, so that the results which a club brings along fit in.
    year = today(club).year
    draft = NewSeason(str(year), kind, dt.date(year, 1, 1), dt.date(year, 12, 31))
    form = _form(kind, draft.points, draft.tie_breaks)
    return show_club(request, "club/new_season", club, draft=draft, **form)


@club_page
def edit(request: HttpRequest, season_id: UUID) -> HttpResponse:
    season = season_for(caller_of(request), season_id, organise=True)
    form = _form(season.kind, season.points, season.tie_breaks)
    return show_season(request, "season/edit", season, **form)


@club_page
def more(request: HttpRequest, season_id: UUID) -> HttpResponse:
    season = season_for(caller_of(request), season_id)
    return show_season(
        request,
        "season/more",
        season,
        has_games=season.games.exists(),
        partnerships=any(size == 2 * sides for size, sides in sides_by_size(season).items()),
        public_link=site_url(request) + reverse("clubs:season", args=[season.id]),
        links_stay_here=links_stay_here(request),
    )


@club_page
def pairs(request: HttpRequest, season_id: UUID) -> HttpResponse:
    season = season_for(caller_of(request), season_id, organise=True)
    people, paired = people_of(season.club_id), {one for pair in season.pairs for one in pair}
    return show_season(
        request,
        "season/pairs",
        season,
        pairs=[[people[one] for one in pair] for pair in season.pairs],
        single=[each for each in member_documents(season.club) if each.id not in paired],
    )


@club_page
def penalties(request: HttpRequest, season_id: UUID) -> HttpResponse:
    season = season_for(caller_of(request), season_id)
    members = [each for each in member_documents(season.club) if not each.guest]
    return show_season(
        request, "season/penalties", season, penalties=penalty_documents(season), members=members
    )


@club_page
def imports(request: HttpRequest, season_id: UUID) -> HttpResponse:
    season = season_for(caller_of(request), season_id, organise=True)
    imports = import_documents(season)
    return show_season(
        request,
        "season/import",
        season,
        imports=imports,
        running=any(each.status in Import.UNFINISHED for each in imports),
        members=member_documents(season.club),
    )


def _form(
    kind_name: str, points: Mapping[str, Sequence[float]], tie_breaks: Iterable[str]
) -> dict[str, object]:
    kind, scale = kind_document(kind_named(kind_name), language()), Scale({})
    ladders = []
    for sides in sorted({*kind.players, *map(int, points)}):
        places = range(1, sides + 1)
        usual = [float(scale.points(place, places)) for place in places]
        ladders.append(Ladder(sides, usual, points.get(str(sides), ())))
    return {
        "kind": kind,
        "ladders": ladders,
        "tie_breaks": [each.value for each in TieBreak],
        "chosen_tie_breaks": [chosen for chosen, _slot in zip_longest(tie_breaks, TieBreak)],
    }
