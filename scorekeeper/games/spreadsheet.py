"""CSV downloads in which users' text stays text."""

import csv
from collections.abc import Iterable, Iterator

from django.http import HttpResponse
from django.utils.translation import gettext as _

from scorekeeper.games.documents.rows import row_documents
from scorekeeper.games.folds import Folded
from scorekeeper.games.wording import book_for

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


def sheet_rows(folded: Folded) -> Iterator[list[object]]:
    """The counted rows: each side's score and running total, and then the reasons."""
    book = book_for(folded)
    sides = [book.side(side) for side in range(len(folded.state.totals))]
    totals = [_("%(side)s, total") % {"side": side} for side in sides]
    yield [_("Row"), *sides, *totals, _("Why")]
    for row in row_documents(folded):
        if row.counted:
            why = "; ".join(
                f"{sides[line.side]} {line.points:+}: {line.text}" for line in row.lines
            )
            yield [row.number, *row.scores, *row.totals, why]


def _cell(value: object) -> object:
    if isinstance(value, str) and value.lstrip().startswith(_FORMULA_STARTS):
        return f"'{value}"
    return value
