"""The best-of-three match.

Three games, ended early by two wins. Most wins takes it, then most second places. If the
leaders are level everyone plays an extra game, and after that only the leaders play on.
When time is called it ends as it stands, and those who are level share their place.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from msgspec import Struct

from scorekeeper.leagues.standings.points import places_by
from scorekeeper.leagues.standings.season import GameResult

GAMES = 3
WINS_TO_END_EARLY = 2
Members = tuple[str | None, ...]


class MatchSide(Struct, frozen=True):
    members: Members
    """Those who took its place in its latest game."""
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
    decided = decided or any(game.time_called for game in ordered)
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
    tally_of = _continued([side.members for side in game.sides], tallies)
    for at, (side, place) in enumerate(zip(game.sides, game.places(), strict=True)):
        tally = tally_of.get(at)
        if tally is None and open_to_newcomers:
            tallies.append(tally := _Tally(side.members))
        if tally is not None and tally.playing:
            tally.members = side.members
            tally.wins += place == 1
            tally.second_places += place == 2
            tally.total += side.total


def _continued(sides: Sequence[Members], tallies: Sequence[_Tally]) -> dict[int, _Tally]:
    """For each of a game's sides, the side of the match that it carries on.

    It is the one with whom it has most people in common. Guests have no ids, and a substitute is
    new, so they go to the sides that are left, in their order at the table.
    """
    in_common = [
        (-len(set(filter(None, members)) & set(tally.members)), not tally.playing, at, number)
        for at, members in enumerate(sides)
        for number, tally in enumerate(tallies)
    ]
    found: dict[int, int] = {}
    for *_closeness, at, number in sorted(in_common):
        if at not in found and number not in found.values():
            found[at] = number
    return {at: tallies[number] for at, number in found.items()}
