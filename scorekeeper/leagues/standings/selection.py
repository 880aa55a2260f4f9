"""Which games count, in which order, and why the others do not."""

from collections import defaultdict
from collections.abc import Iterable

from .match import Match, score_match
from .result import GameResult
from .season import Season
from .table import Reason, Uncounted


class Selection:
    def __init__(self, season: Season, games: Iterable[GameResult]) -> None:
        self._season = season
        ordered = sorted(games, key=GameResult.position)
        by_match: defaultdict[str, list[GameResult]] = defaultdict(list)
        for game in ordered:
            if game.match is not None and self._ineligible(game) is None:
                by_match[game.match].append(game)
        self.matches: dict[str, Match] = {key: score_match(of) for key, of in by_match.items()}
        self.counted: list[GameResult] = []
        self.uncounted: list[Uncounted] = []
        for game in ordered:
            if reason := self._ineligible(game) or self._outside_decided_match(game):
                self.uncounted.append(Uncounted(game.id, reason))
            else:
                self.counted.append(game)

    def _ineligible(self, game: GameResult) -> Reason | None:
        if game.practice:
            return Reason.PRACTICE
        if game.date < self._season.starts:
            return Reason.BEFORE_SEASON
        if game.date > self._season.ends:
            return Reason.AFTER_SEASON
        return None

    def _outside_decided_match(self, game: GameResult) -> Reason | None:
        if not self._season.by_matches:
            return None
        if game.match is None:
            return Reason.NO_MATCH
        match = self.matches[game.match]
        if not match.decided:
            return Reason.MATCH_UNDECIDED
        return Reason.MATCH_ALREADY_DECIDED if game.id in match.surplus else None
