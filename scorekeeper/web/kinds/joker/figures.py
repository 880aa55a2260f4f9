"""The figures of a finished game, for any of the Jokers."""

from collections import Counter

from scorekeeper.games.documents.game import GameDocument
from scorekeeper.games.wording import plain_book
from scorekeeper.rules.registry import kind_named


def figures(game: GameDocument) -> list[tuple[str, list[int]]]:
    """By side, each mark that a league would count, if anyone made it."""
    kind = kind_named(game.kind)
    made = Counter((mark.code, mark.seat) for row in game.rows for mark in row.marks)
    counts = {
        code: [sum(made[code, seat] for seat in seats) for seats in game.sides]
        for code in kind.statistics
    }
    book = plain_book(kind)
    return [(book.word(code, "statistic"), row) for code, row in counts.items() if any(row)]
