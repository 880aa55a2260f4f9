"""A season's table, as a pure function of its finished games.

    standings = compute_standings(Season(starts=..., ends=...), games, nights, penalties)
    standings.rows                    # the table, best first
    standings.records[row.id]         # the games and points behind a row
    standings.statistics[member]      # the game's own counts, summed
    standings.uncounted               # games left out, and why

Ids are opaque strings. Everything returned is a msgspec Struct that survives a round trip
through JSON. Records are most of the bulk, so store each with its row and load it on demand.
Points are added and compared as fractions, and become floats only on the way out.
`score_match` says how one best-of-three match stands.
"""

from scorekeeper.leagues.standings.compute import compute_standings
from scorekeeper.leagues.standings.match import Match, MatchSide, score_match
from scorekeeper.leagues.standings.season import (
    DEFAULT_TIE_BREAKS,
    GameResult,
    Night,
    Penalty,
    RankBy,
    Season,
    Side,
    TieBreak,
)
from scorekeeper.leagues.standings.table import (
    HeadToHead,
    Line,
    NightLine,
    PenaltyLine,
    Reason,
    Record,
    Row,
    Standings,
    Uncounted,
)

__all__ = [
    "DEFAULT_TIE_BREAKS",
    "GameResult",
    "HeadToHead",
    "Line",
    "Match",
    "MatchSide",
    "Night",
    "NightLine",
    "Penalty",
    "PenaltyLine",
    "RankBy",
    "Reason",
    "Record",
    "Row",
    "Season",
    "Side",
    "Standings",
    "TieBreak",
    "Uncounted",
    "compute_standings",
    "score_match",
]
