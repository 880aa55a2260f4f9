"""Crediting each row with its games, nights and penalties."""

from collections import defaultdict
from collections.abc import Iterable, Sequence

from .entrant import Entrant
from .match import Match
from .points import Scale, exact
from .rating import Ratings
from .record import Line
from .result import GameResult, Night, Penalty, Side
from .roster import Roster
from .season import Season


class Ledger:
    def __init__(self, season: Season) -> None:
        self._season = season
        self._roster = Roster(season.pairs)
        self._scale = Scale(season.points)
        self._ratings = Ratings()
        self.entrants: dict[str, Entrant] = {}

    def add_games(self, games: Iterable[GameResult]) -> None:
        for game in games:
            places = game.places()
            self._credit(game, places, self._rate(game, places))

    def add_matches(self, games: Iterable[GameResult], matches: dict[str, Match]) -> None:
        """Every game moves the ratings; the game that decides a match brings its points."""
        disputed = set()
        for game in games:
            self._rate(game, game.places())
            if game.provisional:
                disputed.add(game.match)
            if game.match is None or (match := matches[game.match]).games[-1] != game.id:
                continue
            sides = tuple(Side(side.members, side.total) for side in match.sides)
            places = [side.place for side in match.sides]
            whole = GameResult(
                id=game.match, date=game.date, sides=sides, provisional=game.match in disputed
            )
            self._credit(whole, places, self._roster.rows(sides, places))

    def add_nights_and_penalties(
        self, nights: Iterable[Night], penalties: Iterable[Penalty]
    ) -> None:
        """After the games, because those with no game have no row."""
        entrants_of: defaultdict[str, list[Entrant]] = defaultdict(list)
        for entrant in self.entrants.values():
            for member in entrant.members:
                entrants_of[member].append(entrant)
        points = exact(self._season.attendance_points)
        for night in sorted(nights, key=lambda night: (night.date, night.id)):
            if self._season.includes(night.date):
                for entrant in {one for member in night.members for one in entrants_of[member]}:
                    entrant.attend(night, points)
        for penalty in sorted(penalties, key=lambda penalty: penalty.id):
            for entrant in entrants_of[penalty.member]:
                entrant.penalise(penalty)

    def _rate(self, game: GameResult, places: Sequence[int]) -> list[list[str | None]]:
        rows = self._roster.rows(game.sides, places)
        self._ratings.play(rows, places)
        return rows

    def _credit(
        self, game: GameResult, places: Sequence[int], rows: list[list[str | None]]
    ) -> None:
        seated = [(row, index) for index, side in enumerate(rows) for row in side if row]
        for row, index in seated:
            points = self._scale.points(places[index], places)
            line = Line(
                id=game.id,
                date=game.date,
                place=places[index],
                sides=len(places),
                total=game.sides[index].total,
                points=float(points),
                counted=True,
                provisional=game.provisional,
                rating=self._ratings.of(row),
                opponents={other: places[side] for other, side in seated if side != index},
            )
            if row not in self.entrants:
                self.entrants[row] = Entrant(row, self._roster.members[row])
            self.entrants[row].play(line, points)
