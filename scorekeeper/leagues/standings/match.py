"""The best-of-three match.

Three games, ended early by two wins. Most wins takes it, then most second places. If the
leaders are level everyone plays an extra game, and after that only the leaders play on.
"""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass

from msgspec import Struct

from scorekeeper.leagues.standings.points import places_by
from scorekeeper.leagues.standings.season import GameResult

GAMES = 3
WINS_TO_END_EARLY = 2
Members = tuple[str | None, ...]


class MatchSide(Struct, frozen=True):
    members: Members
    place: int
    wins: int
    second_places: int
    total: int


class Match(Struct, frozen=True, kw_only=True):
    sides: tuple[MatchSide, ...]
    """In the order in which they first sat."""
    games: tuple[str, ...]
    surplus: tuple[str, ...]
    """Games played after it was decided, which change nothing."""
    leaders: tuple[Members, ...]
    decided: bool
    next_sides: tuple[Members, ...]
    """Who plays the next game. Empty once decided, and before the first game."""


@dataclass
class _Tally:
    members: Members
    wins: int = 0
    second_places: int = 0
    total: int = 0
    playing: bool = True

    @property
    def merit(self) -> tuple[int, int]:
        return self.wins, self.second_places


def score_match(games: Iterable[GameResult]) -> Match:
    """How a match stands after these finished games, given in any order."""
    ordered = sorted(games, key=GameResult.position)
    tallies: list[_Tally] = []
    leaders: list[_Tally] = []
    played, decided = 0, False
    while played < len(ordered) and not decided:
        _add(ordered[played], tallies, open_to_newcomers=played <= GAMES)
        played += 1
        best = max(tally.merit for tally in tallies)
        leaders = [tally for tally in tallies if tally.merit == best]
        decided = len(leaders) == 1 and (played >= GAMES or leaders[0].wins >= WINS_TO_END_EARLY)
        if played > GAMES:
            for tally in tallies:
                tally.playing = tally.merit == best
    places = places_by([tally.merit for tally in tallies])
    return Match(
        sides=tuple(
            MatchSide(tally.members, place, tally.wins, tally.second_places, tally.total)
            for tally, place in zip(tallies, places, strict=True)
        ),
        games=tuple(game.id for game in ordered[:played]),
        surplus=tuple(game.id for game in ordered[played:]),
        leaders=tuple(tally.members for tally in leaders),
        decided=decided,
        next_sides=() if decided else tuple(tally.members for tally in tallies if tally.playing),
    )


def _add(game: GameResult, tallies: list[_Tally], *, open_to_newcomers: bool) -> None:
    # Guests have no ids, so sides made only of guests are told apart by their order at the table.
    waiting = [tally for tally in tallies if tally.playing]
    for side, place in zip(game.sides, game.places(), strict=True):
        members = Counter(side.members)
        tally = next((one for one in waiting if Counter(one.members) == members), None)
        if tally is not None:
            waiting.remove(tally)
        elif open_to_newcomers:
            tallies.append(tally := _Tally(side.members))
        else:
            continue
        tally.wins += place == 1
        tally.second_places += place == 2
        tally.total += side.total
