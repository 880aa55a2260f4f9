"""CSV downloads in which users' text stays text."""

import csv
from collections.abc import Iterable

from django.http import HttpResponse

_FORMULA_STARTS = ("=", "+", "-", "@", "＝", "＋", "－", "＠")


def csv_response(filename: str, rows: Iterable[Iterable[object]]) -> HttpResponse:
    """Pass numbers as numbers: text that begins like a formula gets a leading apostrophe."""
    response = HttpResponse(content_type="text/csv; charset=utf-8")
    response["Content-Disposition"] = f'attachment; filename="{filename}"'
    # Without the byte order mark, Excel misreads Cyrillic.
    response.write("\ufeff")
    # Quoting all text keeps a name whole for a reader that splits on semicolons.
    csv.writer(response, quoting=csv.QUOTE_NONNUMERIC).writerows(map(_cell, row) for row in rows)
    return response


def _cell(value: object) -> object:
    if isinstance(value, str) and value.lstrip().startswith(_FORMULA_STARTS):
        return f"'{value}"
    return value
