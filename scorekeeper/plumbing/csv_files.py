"""CSV downloads in which users' text stays text, with names that people can read."""

import csv
import io
import re
from collections.abc import Iterable
from decimal import Decimal

from django.conf.locale import LANG_INFO
from django.http import HttpResponse
from django.utils.formats import get_format
from django.utils.http import content_disposition_header
from django.utils.translation import get_language
from drf_spectacular.utils import OpenApiParameter

from scorekeeper.plumbing.api.base import ApiView

_FORMULA_STARTS = ("=", "+", "-", "@", "＝", "＋", "－", "＠")
# Each part of a file's name is cut to this many bytes: file systems allow 255 for the whole.
_LONGEST_PART = 70

Rows = Iterable[Iterable[object]]

FOR_EXCEL = OpenApiParameter(
    "for_excel",
    bool,
    description="Use semicolons and decimal commas if `Accept-Language` begins with a language "
    "that has decimal commas, such as Russian or Polish. Excel expects them there.",
)


class _DecimalComma(float):
    """Still a number, so `csv` puts no quotes round it."""

    def __repr__(self) -> str:
        return format(Decimal(super().__repr__()), "f").replace(".", ",")


def csv_response(view: ApiView, name: Iterable[str], rows: Rows) -> HttpResponse:
    """For a view that takes `FOR_EXCEL`. `name` is the parts of the file's name."""
    content = csv_text(rows, semicolons=wants_semicolons(view))
    return download(content, "text/csv; charset=utf-8", f"{file_name(*name)}.csv")


def download(content: str | bytes, content_type: str, name: str) -> HttpResponse:
    disposition = content_disposition_header(as_attachment=True, filename=name)
    return HttpResponse(content, content_type, headers={"Content-Disposition": disposition})


def wants_semicolons(view: ApiView) -> bool:
    """The browser's own language counts too, as there may be no pages in it."""
    own = re.split("[-,;]", view.request.headers.get("Accept-Language", ""))[0].strip().lower()
    return view.flag(FOR_EXCEL.name) and any(
        get_format("DECIMAL_SEPARATOR", language) == ","
        for language in (get_language(), own)
        if language in LANG_INFO
    )


def csv_text(rows: Rows, *, semicolons: bool = False) -> str:
    """Pass numbers as numbers: text that begins like a formula gets a leading apostrophe."""
    text = io.StringIO()
    # Without the byte order mark, Excel misreads Cyrillic. It would ignore the mark in a file
    # that declared its separator with `sep=`.
    text.write("\ufeff")
    # Quoting all text keeps a name whole for a reader that splits on the other separator.
    writer = csv.writer(text, delimiter=";" if semicolons else ",", quoting=csv.QUOTE_NONNUMERIC)
    writer.writerows([_cell(value, semicolons) for value in row] for row in rows)
    return text.getvalue()


def figure(points: float) -> int | float:
    return int(points) if points.is_integer() else round(points, 6)


def file_name(*parts: str) -> str:
    """Users' words, without whatever a file system forbids or takes for a path."""
    plain = (" ".join(re.sub(r"[^\w,()-]", " ", part).split()) for part in parts)
    short = (part.encode()[:_LONGEST_PART].decode(errors="ignore").strip() for part in plain)
    return " - ".join(filter(None, short)) or "_"


def _cell(value: object, decimal_comma: bool) -> object:
    if isinstance(value, str) and value.lstrip().startswith(_FORMULA_STARTS):
        return f"'{value}"
    return _DecimalComma(value) if decimal_comma and isinstance(value, float) else value
