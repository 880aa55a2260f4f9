"""Finds what a kind's app adds to the pages. Whatever it leaves out has a plain default."""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, fields
from functools import cache
from importlib import import_module
from importlib.util import find_spec

from scorekeeper.games.documents.game import GameDocument
from scorekeeper.plumbing.wording import plain_book
from scorekeeper.rules.registry import kind_named


def counted_marks(game: GameDocument) -> list[tuple[str, list[int]]]:
    """By side, each mark that a league would count, if anyone made it."""
    kind = kind_named(game.kind)
    made = Counter((mark.code, mark.seat) for row in game.rows for mark in row.marks)
    counts = {
        code: [sum(made[code, seat] for seat in seats) for seats in game.sides]
        for code in kind.statistics
    }
    book = plain_book(kind)
    return [(book.word(code, "statistic"), row) for code, row in counts.items() if any(row)]


@dataclass(frozen=True)
class Presenter:
    """Each field is a function of the same name in `kinds/<kind>/presenter.py`."""

    # Whatever the kind's sheet template needs, as `sheet`.
    sheet: Callable[[GameDocument], object] = lambda game: None
    # By side, a few words to show under its total.
    badges: Callable[[GameDocument], Mapping[int, Sequence[str]]] = lambda game: {}
    # What everyone should know of the open or coming hand.
    headline: Callable[[GameDocument], str] = lambda game: ""
    # For the summary of a finished game: a label, and a figure for each side.
    figures: Callable[[GameDocument], Sequence[tuple[str, Sequence[object]]]] = counted_marks


@cache
def presenter_for(kind: str) -> Presenter:
    name = f"scorekeeper.web.kinds.{kind}.presenter"
    given = vars(import_module(name)) if find_spec(name) else {}
    return Presenter(**{f.name: given[f.name] for f in fields(Presenter) if f.name in given})
