"""Phrasebooks in the request's language, with a game's own names."""

from collections.abc import Mapping

from django.utils import translation

from scorekeeper.games.folds import Folded
from scorekeeper.rules.game import GameState
from scorekeeper.rules.kind import AnyKind
from scorekeeper.rules.seating import Seating
from scorekeeper.scoresheet.phrasebook import LANGUAGES, Phrasebook


def language() -> str:
    code = (translation.get_language() or "")[:2]
    return code if code in LANGUAGES else LANGUAGES[0]


def plain_book(kind: AnyKind | None = None) -> Phrasebook:
    """For sentences that name nobody."""
    return Phrasebook(kind, language())


def name_of(names: Mapping[str, str], digest: str) -> str:
    return names.get(digest) or plain_book().word("erased")


def player_name(folded: Folded, player: str) -> str:
    return name_of(folded.names, folded.state.seating.names[player])


def book_for(folded: Folded, row: str | None = None) -> Phrasebook:
    """With the names of those who hold the seats now, or who held them in `row`."""
    state = folded.state
    players = state.seating.players if row is None else _players_in(state, row)
    names = tuple(player_name(folded, player) for player in players)
    return Phrasebook(state.kind, language(), names, state.table.sides)


def history_book(folded: Folded, seating: Seating, numbers: Mapping[str, int]) -> Phrasebook:
    """With the names as they stood under `seating`, and rows by their `numbers` on the sheet."""

    def named(digest: str) -> str:
        return name_of(folded.names, digest)

    names = tuple(named(seating.names[player]) for player in seating.players)
    formats = {
        "name": named,
        "player": lambda player: named(seating.names[player]),
        "row": lambda row: str(numbers[row]),
    }
    return Phrasebook(folded.state.kind, language(), names, folded.state.table.sides, formats)


def _players_in(state: GameState, row: str) -> tuple[str, ...]:
    players = list(state.seating.starters)
    if state.seating.substitutions:
        ids = [each.row.id for each in state.rows]
        so_far = set(ids[: ids.index(row) + 1])
        for each in state.seating.substitutions:
            if each.from_row in so_far:
                players[each.seat] = each.player
    return tuple(players)
