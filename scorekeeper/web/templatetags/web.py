"""Tags for any page."""

import datetime as dt
import json
from collections.abc import Sequence
from functools import cache
from pathlib import Path

import msgspec
import segno
from django import template
from django.template.defaultfilters import stringfilter
from django.templatetags.static import static
from django.utils.formats import date_format
from django.utils.html import format_html, format_html_join, json_script
from django.utils.safestring import SafeString, mark_safe

from scorekeeper.games.documents.game import GameDocument
from scorekeeper.plumbing.wording import plain_book
from scorekeeper.rules.cards import JOKER, SUIT_SIGNS, rank_of, suit_of
from scorekeeper.rules.paper import points, signed
from scorekeeper.rules.registry import KIND_NAMES
from scorekeeper.scoresheet.chain import Head
from scorekeeper.scoresheet.disputes import RulingDocument
from scorekeeper.web.static_files import engine_versions

register = template.Library()
register.filter(points)
register.filter(signed)

_STATIC = Path(__file__).parents[1] / "static"
_DATE_STYLES = {
    "moment": "j E Y, H:i",
    "date": "j E Y",
    "day": "j E",
    "weekday": "l, j E",
    "month": "M Y",
}


class _Compact(json.JSONEncoder):
    """With no spaces, and no letters written as escapes."""

    def encode(self, o: object) -> str:
        return as_json(o)


@register.simple_tag
def data(element_id: str, value: object) -> SafeString:
    """A document for a script, which reads it with `pageData(id)`."""
    return json_script(value, element_id, _Compact)


@register.simple_tag
def script(name: str) -> SafeString:
    return format_html('<script type="module" src="{}"></script>', static(name))


@register.simple_tag
def preload(folder: str, names: str) -> SafeString:
    """Asks for modules at once, which a browser would find one round trip after another.

    `names` has spaces between them, and no ".js". Each may be a pattern, such as "sheet/*".
    """
    return mark_safe("".join(_preloads(f"{folder}/{name}.js") for name in names.split()))


@cache
def _preloads(pattern: str) -> SafeString:
    names = sorted(path.relative_to(_STATIC).as_posix() for path in _STATIC.glob(pattern))
    if not names:
        raise FileNotFoundError(f"No static file matches {pattern}")
    links = ((static(name),) for name in names)
    return format_html_join("", '<link rel="modulepreload" href="{}">', links)


@register.inclusion_tag("web/parts/for_offline.html")
def for_offline() -> dict[str, object]:
    """The addresses of what a scorer's phone needs in order to do without the server."""
    return {"versions": engine_versions(), "kinds": KIND_NAMES}


@register.simple_tag
def icon(name: str) -> SafeString:
    sprite = static("web/icons.svg")
    return format_html(
        '<svg class="icon" aria-hidden="true"><use href="{}#{}"/></svg>', sprite, name
    )


@register.simple_tag
def qr(text: str, label: str) -> SafeString:
    code = segno.make(text, error="m", micro=False)
    drawing = code.svg_inline(omitsize=True, light="#fff", svgclass=None, lineclass=None)
    return format_html(
        '<span class="qr" role="img" aria-label="{}">{}</span>', label, mark_safe(drawing)
    )


@register.simple_tag
def playing_card(card: str, classes: str = "") -> SafeString:
    book = plain_book()
    suit = "joker" if card == JOKER else suit_of(card)
    rank, sign = ("", "★") if card == JOKER else (book.rank(rank_of(card)), suit_sign(suit))
    return format_html(
        '<span class="playing-card suit-{} {}" role="img" aria-label="{}"><b>{}</b>{}</span>',
        *(suit, classes, book.card(card), rank, sign),
    )


@register.filter
def suit_sign(suit: str) -> str:
    """With the selector that stops a phone from drawing it as an emoji."""
    return next((f"{sign}\ufe0e" for each, sign in SUIT_SIGNS.items() if each == suit), "")


@register.filter
@stringfilter
def capital(text: str) -> str:
    """As `capfirst`, but Georgian, whose words never begin with a capital, is left alone."""
    return text[:1].title() + text[1:]


@register.filter
def local(day: dt.date, style: str = "date") -> SafeString:
    """A date, or a time by its own clock, which words.js rewrites in the phone's locale."""
    plain = day.replace(tzinfo=None, microsecond=0) if isinstance(day, dt.datetime) else day
    words = capital(date_format(plain, _DATE_STYLES[style]))
    return format_html(
        '<time data-local="{}" datetime="{}">{}</time>', style, plain.isoformat(), words
    )


@register.filter
def as_json(value: object) -> str:
    return msgspec.json.encode(value).decode()


@register.filter
def at(values: Sequence[object], index: int) -> object:
    return values[index]


@register.filter
def receipt(head: Head) -> str:
    """As `verify --receipt` takes it."""
    return f"{head.seq}:{head.hash}"


@register.filter
def row_number(game: GameDocument, row_id: str) -> int:
    return next(row.number for row in game.rows if row.id == row_id)


@register.simple_tag
def ruling_in(game: GameDocument, row_id: str) -> RulingDocument | None:
    return next((ruling for ruling in game.rulings if ruling.row == row_id), None)


@register.filter
def caption(game: GameDocument, row_id: str) -> str:
    """What the sheet calls a row that is not an ordinary hand, such as "Ruling"."""
    bands = game.sheet.bands if game.sheet else []
    return next(band for band in bands if band.row == row_id).caption or ""
