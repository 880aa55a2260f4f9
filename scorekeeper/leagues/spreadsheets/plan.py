"""What importing a sheet would do to a season."""

import datetime as dt
from collections import defaultdict, deque
from collections.abc import Callable, Collection, Hashable, Iterable, Mapping, Sequence

from msgspec import Struct, structs

from scorekeeper.leagues.spreadsheets.cells import name_key
from scorekeeper.leagues.spreadsheets.errors import SpreadsheetCode, SpreadsheetError
from scorekeeper.leagues.spreadsheets.reading import SheetGame, SheetSide


class Player(Struct, frozen=True):
    name: str
    """The member's name, or for someone new the sheet's first spelling of it."""
    member: str | None
    """None for someone new."""


class ImportedGame(Struct, frozen=True):
    """A game that the season has already."""

    id: str
    date: dt.date
    sides: tuple[tuple[tuple[str, ...], int], ...]
    """Each side's member ids and its total."""


class PlannedSide(Struct, frozen=True, gc=False):
    players: tuple[Player, ...]
    total: int


class PlannedGame(Struct, frozen=True, gc=False):
    row: int
    date: dt.date
    sides: tuple[PlannedSide, ...]
    resembles: str | None = None
    """An imported game with this date and these players, but other totals."""
    winners: tuple[int, ...] = ()

    def seats(self) -> tuple[Player, ...]:
        """The players by seat, with partners opposite."""
        return sum(zip(*[side.players for side in self.sides], strict=True), ())


class Plan(Struct, frozen=True, kw_only=True):
    add: tuple[PlannedGame, ...]
    """For any that `resembles` an imported game, a preview offers to replace that instead."""
    replace: tuple[PlannedGame, ...]
    """Each takes the place of the game it `resembles`."""
    new_names: tuple[str, ...]
    """The members to create for `add`."""
    already_imported: tuple[int, ...]
    outside_season: tuple[int, ...]
    already_live: tuple[int, ...] = ()
    """Rows that are skipped, because the same result was scored at the table."""
    resembling_live: tuple[int, ...] = ()
    """Rows in `add` that may have been: only the totals differ, or the date by a day."""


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
    live: Sequence[ImportedGame] = (),
) -> Plan:
    """Sort a sheet's games into those to add, replace and skip.

    `members` gives each member's name by id, and `matches` the organiser's choice of member for
    a name in the sheet. `sides` gives each number of players that the season's game allows, and
    how many sides they form: {3: 3, 4: 4}, or {4: 2} for partners. `replace_rows` accepts offers.
    `live` holds the season's games that no import added.
    """
    directory = _Directory(members, matches or {})
    fresh, outside = [], []
    for game in games:
        if starts <= game.date <= ends:
            _check_table(game, sides)
            fresh.append(_with_players(game, directory))
        else:
            outside.append(game.row)
    # Identical games are paired off first, so that none of them is offered for replacement.
    same = _pair_off(fresh, imported, _result)
    fresh = [game for game in fresh if game.row not in same]
    scored = _pair_off(fresh, live, _result)
    fresh = [game for game in fresh if game.row not in scored]
    taken = set(same.values())
    similar = _pair_off(fresh, [game for game in imported if game.id not in taken], _company)
    accepted = set(replace_rows)
    if stale := accepted - similar.keys() - same.keys() - scored.keys():
        raise SpreadsheetError(SpreadsheetCode.NOTHING_TO_REPLACE, min(stale))
    fresh = [
        structs.replace(game, resembles=similar[game.row]) if game.row in similar else game
        for game in fresh
    ]
    seated = (player for game in fresh for player in game.seats())
    newcomers = (player.name for player in seated if not player.member)
    return Plan(
        add=tuple(game for game in fresh if game.row not in accepted),
        replace=tuple(game for game in fresh if game.row in accepted),
        new_names=tuple(dict.fromkeys(newcomers)),
        already_imported=tuple(same),
        outside_season=tuple(outside),
        already_live=tuple(scored),
        resembling_live=_resembling(fresh, live, set(scored.values())),
    )


def _resembling(
    planned: list[PlannedGame], live: Sequence[ImportedGame], taken: set[str]
) -> tuple[int, ...]:
    left = [game for game in live if game.id not in taken]
    # A game that ends after midnight may be written down under either day.
    moved = [
        structs.replace(game, date=dt.date.fromordinal(day))
        for game in left
        for day in (game.date.toordinal() - 1, game.date.toordinal() + 1)
        if 0 < day <= dt.date.max.toordinal()
    ]
    return tuple(sorted(_pair_off(planned, left, _company) | _pair_off(planned, moved, _result)))


def _check_table(game: SheetGame, sides: Mapping[int, int]) -> None:
    sizes = [len(side.names) for side in game.sides]
    players = sum(sizes)
    if players not in sides:
        allowed = ", ".join(map(str, sorted(sides)))
        code = SpreadsheetCode.WRONG_PLAYER_COUNT
        raise SpreadsheetError(code, game.row, players=players, allowed=allowed)
    if len(sizes) != sides[players] or min(sizes) != max(sizes):
        code = SpreadsheetCode.WRONG_SIDES
        raise SpreadsheetError(code, game.row, players=players, sides=sides[players])


class _Directory:
    """Matches a sheet's names to a club's members."""

    def __init__(self, members: Mapping[str, str], matches: Mapping[str, str]) -> None:
        self._members = members
        self._matches = {name_key(name): member for name, member in matches.items()}
        self._players: defaultdict[str, list[Player]] = defaultdict(list)
        for member, name in members.items():
            self._players[name_key(name)].append(Player(name, member))
        self._sides: dict[SheetSide, PlannedSide] = {}

    def side(self, side: SheetSide, row: int) -> PlannedSide:
        if (known := self._sides.get(side)) is None:
            players = tuple(self._find(name, row) for name in side.names)
            known = self._sides[side] = PlannedSide(players, side.total)
        return known

    def _find(self, name: str, row: int) -> Player:
        key = name_key(name)
        if (member := self._matches.get(key)) is not None:
            if member not in self._members:
                raise SpreadsheetError(SpreadsheetCode.UNKNOWN_MEMBER, row, value=name)
            return Player(self._members[member], member)
        players = self._players[key]
        if not players:
            players.append(Player(name, None))
        if len(players) > 1:
            players = [player for player in players if player.name == name]
        if len(players) != 1:
            raise SpreadsheetError(SpreadsheetCode.AMBIGUOUS_NAME, row, value=name)
        return players[0]


def _with_players(game: SheetGame, directory: _Directory) -> PlannedGame:
    sides = tuple([directory.side(side, game.row) for side in game.sides])
    planned = PlannedGame(game.row, game.date, sides, winners=game.winners)
    seats = [player for side in sides for player in side.players]
    if len(set(seats)) < len(seats):
        twice = next(player for player in seats if seats.count(player) > 1)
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
    for game in planned if waiting else ():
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
