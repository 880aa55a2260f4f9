"""What importing a sheet would do to a season."""

import datetime as dt
from collections import defaultdict, deque
from collections.abc import Callable, Collection, Hashable, Iterable, Mapping, Sequence

from msgspec import Struct, structs

from scorekeeper.leagues.spreadsheets.directory import Directory, Player
from scorekeeper.leagues.spreadsheets.errors import SpreadsheetCode, SpreadsheetError
from scorekeeper.leagues.spreadsheets.sheet import SheetGame


class ImportedGame(Struct, frozen=True):
    """A game that an earlier import added to the season."""

    id: str
    date: dt.date
    sides: tuple[tuple[tuple[str, ...], int], ...]
    """Each side's member ids and its total."""


class PlannedSide(Struct, frozen=True):
    players: tuple[Player, ...]
    total: int


class PlannedGame(Struct, frozen=True):
    row: int
    date: dt.date
    sides: tuple[PlannedSide, ...]
    resembles: str | None = None
    """An imported game with this date and these players, but other totals."""

    def seats(self) -> tuple[Player, ...]:
        """The players by seat, with partners opposite."""
        return sum(zip(*(side.players for side in self.sides), strict=True), ())


class Plan(Struct, frozen=True, kw_only=True):
    add: tuple[PlannedGame, ...]
    """For any that `resembles` an imported game, a preview offers to replace that instead."""
    replace: tuple[PlannedGame, ...]
    """Each takes the place of the game it `resembles`."""
    new_names: tuple[str, ...]
    """The members to create for `add`."""
    already_imported: tuple[int, ...]
    outside_season: tuple[int, ...]


def plan_import(
    games: Iterable[SheetGame],
    *,
    members: Mapping[str, str],
    imported: Sequence[ImportedGame],
    starts: dt.date,
    ends: dt.date,
    sides: Mapping[int, int],
    matches: Mapping[str, str] | None = None,
    replace_rows: Collection[int] = (),
) -> Plan:
    """Sort a sheet's games into those to add, replace and skip.

    `members` gives each member's name by id, and `matches` the organiser's choice of member for
    a name in the sheet. `sides` gives each number of players that the season's game allows, and
    how many sides they form: {3: 3, 4: 4}, or {4: 2} for partners. `replace_rows` accepts offers.
    """
    directory = Directory(members, matches or {})
    planned, outside = [], []
    for game in games:
        if starts <= game.date <= ends:
            _check_table(game, sides)
            planned.append(_with_players(game, directory))
        else:
            outside.append(game.row)
    # Identical games are paired off first, so that none of them is offered for replacement.
    same = _pair_off(planned, imported, _result)
    fresh = [game for game in planned if game.row not in same]
    taken = set(same.values())
    similar = _pair_off(fresh, [game for game in imported if game.id not in taken], _company)
    accepted = set(replace_rows)
    if stale := accepted - similar.keys() - same.keys():
        raise SpreadsheetError(SpreadsheetCode.NOTHING_TO_REPLACE, min(stale))
    fresh = [structs.replace(game, resembles=similar.get(game.row)) for game in fresh]
    newcomers = (player.name for game in fresh for player in game.seats() if not player.member)
    return Plan(
        add=tuple(game for game in fresh if game.row not in accepted),
        replace=tuple(game for game in fresh if game.row in accepted),
        new_names=tuple(dict.fromkeys(newcomers)),
        already_imported=tuple(same),
        outside_season=tuple(outside),
    )


def _check_table(game: SheetGame, sides: Mapping[int, int]) -> None:
    players = sum(len(side.names) for side in game.sides)
    if players not in sides:
        allowed = ", ".join(map(str, sorted(sides)))
        code = SpreadsheetCode.WRONG_PLAYER_COUNT
        raise SpreadsheetError(code, game.row, players=players, allowed=allowed)
    if any(len(side.names) * sides[players] != players for side in game.sides):
        code = SpreadsheetCode.WRONG_SIDES
        raise SpreadsheetError(code, game.row, players=players, sides=sides[players])


def _with_players(game: SheetGame, directory: Directory) -> PlannedGame:
    sides = tuple(
        PlannedSide(tuple(directory.find(name, game.row) for name in side.names), side.total)
        for side in game.sides
    )
    planned = PlannedGame(game.row, game.date, sides)
    seats = planned.seats()
    if twice := next((player for player in seats if seats.count(player) > 1), None):
        raise SpreadsheetError(SpreadsheetCode.REPEATED_PLAYER, game.row, value=twice.name)
    return planned


def _pair_off(
    planned: Iterable[PlannedGame],
    imported: Iterable[ImportedGame],
    key: Callable[[ImportedGame], Hashable],
) -> dict[int, str]:
    """By row, the imported game with the same key. Each answers for one row only."""
    waiting: defaultdict[Hashable, deque[str]] = defaultdict(deque)
    for old in imported:
        waiting[key(old)].append(old.id)
    pairs = {}
    for game in planned:
        # Nobody new can be in an imported game, and no member's id is empty.
        sides = tuple(
            (tuple(player.member or "" for player in side.players), side.total)
            for side in game.sides
        )
        if ids := waiting.get(key(ImportedGame("", game.date, sides))):
            pairs[game.row] = ids.popleft()
    return pairs


def _result(game: ImportedGame) -> Hashable:
    return game.date, frozenset((frozenset(members), total) for members, total in game.sides)


def _company(game: ImportedGame) -> Hashable:
    return game.date, frozenset(member for members, _ in game.sides for member in members)
