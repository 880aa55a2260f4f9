"""Tags for the club pages."""

import json
from collections.abc import Iterable
from uuid import UUID

import msgspec
from django import template
from django.http import HttpRequest
from django.urls import reverse
from django.utils.formats import number_format
from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString
from django.utils.translation import gettext as _

from scorekeeper.leagues.clubs.documents import MemberDocument
from scorekeeper.leagues.models import Office, SeasonGame
from scorekeeper.leagues.permissions import official_of
from scorekeeper.leagues.seasons.standings import TIE_BREAK_LABELS, RecordDocument
from scorekeeper.leagues.standings import TieBreak
from scorekeeper.plumbing.callers import caller_of
from scorekeeper.plumbing.wording import plain_book
from scorekeeper.rules.paper import points
from scorekeeper.rules.registry import kind_named

register = template.Library()


@register.simple_tag
def given(**values: object) -> SafeString:
    """Values that a form sends unless a later field replaces or extends them."""
    # A template's own literals are a subclass of str, which msgspec refuses.
    encoded = ((name, json.dumps(values[name], default=msgspec.to_builtins)) for name in values)
    return format_html_join("", '<input type="hidden" name="{}" value="{}">', encoded)


@register.simple_tag(takes_context=True)
def tab(context: template.Context, route: str, place: UUID, label: str) -> SafeString:
    path = reverse(f"clubs:{route}", args=[place])
    current = "page" if context["request"].path == path else "false"
    return format_html('<a href="{}" aria-current="{}">{}</a>', path, current, label)


@register.simple_tag
def member_options(members: Iterable[MemberDocument], chosen: object = None) -> SafeString:
    """The first option chooses nobody."""
    options = [("", "", "—")]
    for member in members:
        if member.is_erased and member.id != chosen:
            continue
        name = _("%(name)s (guest)") % {"name": member.label} if member.guest else member.label
        options.append((member.id, " selected" if member.id == chosen else "", name))
    return format_html_join("", '<option value="{}"{}>{}</option>', options)


@register.simple_tag
def in_league(game_id: UUID) -> bool:
    return SeasonGame.objects.filter(game=game_id).exists()


@register.inclusion_tag("clubs/parts/league_links.html")
def league_links(request: HttpRequest, game_id: UUID) -> dict[str, object]:
    """From a game's page back to its season, for those who may see it."""
    placed = SeasonGame.objects.select_related("season__club").filter(game=game_id).first()
    official = placed and official_of(caller_of(request), placed.season.club_id)
    return {"placed": placed, "official": official}


@register.inclusion_tag("clubs/parts/clock.html")
def game_clock(game_id: UUID) -> dict[str, object]:
    """Only a game of a night that is timed has one."""
    timed = SeasonGame.objects.filter(game=game_id, night__round_minutes__isnull=False)
    return {"path": timed.exists() and f"/games/{game_id}/clock"}


@register.inclusion_tag("clubs/parts/clock.html")
def season_clock(season_id: UUID) -> dict[str, object]:
    return {"path": f"/seasons/{season_id}/clock"}


@register.filter
def figure(value: float, places: int = 2) -> str:
    """As the reader writes numbers, with no needless zeros."""
    rounded = round(float(value), places)
    return points(number_format(int(rounded) if rounded.is_integer() else rounded))


@register.filter
def gain(value: float) -> str:
    return f"+{figure(value)}" if value > 0 else figure(value)


@register.filter
def kind_name(kind: str) -> str:
    return plain_book(kind_named(kind)).say("kind.name")


@register.filter
def tie_break_name(code: str) -> str:
    return str(TIE_BREAK_LABELS[TieBreak(code)])


@register.filter
def office_name(role: str) -> str:
    return str(Office(role).label)


@register.filter
def ratings(record: RecordDocument) -> list[float]:
    return [game.rating for game in record.games]
