"""How far a night has got, for its live screen."""

from collections.abc import Sequence
from dataclasses import dataclass

from scorekeeper.leagues.nights.documents import NightDocument, NightRound, NightTable
from scorekeeper.leagues.seasons.documents import MatchDocument, SeasonGameDocument


@dataclass(frozen=True)
class TableProgress:
    """In a season of matches, `game` is the latest of the table's match."""

    seating: NightTable
    game: SeasonGameDocument | None
    match: MatchDocument | None

    @property
    def playing(self) -> bool:
        return self.game is not None and self.game.status == "playing"

    @property
    def over(self) -> bool:
        undecided = self.match is not None and not self.match.decided
        return self.game is not None and not self.playing and not undecided

    @property
    def contested(self) -> bool:
        if self.match:
            return any(game.contested for game in self.match.games)
        return self.game is not None and self.game.contested


@dataclass(frozen=True)
class RoundProgress:
    seating: NightRound
    tables: list[TableProgress]
    # A later round has begun, so a table that never started is no longer awaited.
    passed: bool

    @property
    def over(self) -> int:
        return sum(table.over for table in self.tables)

    @property
    def playing(self) -> bool:
        return any(table.playing for table in self.tables)

    @property
    def awaited(self) -> bool:
        return not self.passed and any(table.game is None for table in self.tables)

    @property
    def settled(self) -> bool:
        started = [table for table in self.tables if table.game]
        return not self.awaited and all(table.over and not table.contested for table in started)


def rounds_of(night: NightDocument, matches: Sequence[MatchDocument] = ()) -> list[RoundProgress]:
    """Those that still need attention come first."""
    match_of = {game.id: match for match in matches for game in match.games}
    last_begun = max((each.round for each in night.rounds if each.begun), default=-1)

    def progress(table: NightTable) -> TableProgress:
        match = match_of.get(table.game.id) if table.game else None
        return TableProgress(table, match.games[-1] if match else table.game, match)

    rounds = [
        RoundProgress(each, list(map(progress, each.tables)), each.round < last_begun)
        for each in night.rounds
    ]
    return sorted(rounds, key=lambda each: each.settled)
