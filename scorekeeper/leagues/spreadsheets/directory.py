"""Matching a sheet's names to a club's members."""

from collections import defaultdict
from collections.abc import Mapping

from msgspec import Struct

from scorekeeper.leagues.spreadsheets.errors import SpreadsheetCode, SpreadsheetError
from scorekeeper.leagues.spreadsheets.names import name_key


class Player(Struct, frozen=True):
    name: str
    """The member's name, or for someone new the sheet's first spelling of it."""
    member: str | None
    """None for someone new."""


class Directory:
    def __init__(self, members: Mapping[str, str], matches: Mapping[str, str]) -> None:
        self._members = members
        self._matches = {name_key(name): member for name, member in matches.items()}
        self._players: defaultdict[str, list[Player]] = defaultdict(list)
        for member, name in members.items():
            self._players[name_key(name)].append(Player(name, member))

    def find(self, name: str, row: int) -> Player:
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
