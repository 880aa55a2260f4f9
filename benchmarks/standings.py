"""Time to compute a season's table, without a database. Run: python -m benchmarks.standings"""

import datetime as dt
import time
from random import Random

import msgspec

from scorekeeper.leagues.standings import GameResult, Season, Side, TieBreak, compute_standings

MEMBERS = 500
SEASON = Season(starts=dt.date(2025, 1, 1), ends=dt.date(2025, 12, 31), tie_breaks=tuple(TieBreak))


def random_games(count: int) -> list[GameResult]:
    random = Random(count)
    members = [f"member-{number}" for number in range(MEMBERS)]
    games = []
    for number in range(count):
        totals = {member: random.randrange(-200, 1000, 5) for member in random.sample(members, 4)}
        best = max(totals.values())
        games.append(
            GameResult(
                id=f"game-{number}",
                date=SEASON.starts + dt.timedelta(days=random.randrange(365)),
                order=(number,),
                sides=tuple(Side((one,), total, total == best) for one, total in totals.items()),
                statistics={one: {"contracts_made": 3, "bolts": 1} for one in totals},
            )
        )
    return games


def measure(games: list[GameResult]) -> tuple[float, int]:
    """Seconds to compute the table and encode it, and the size of its JSON."""
    started = time.perf_counter()
    stored = msgspec.json.encode(compute_standings(SEASON, games))
    return time.perf_counter() - started, len(stored)


def main() -> None:
    print("| Games | Members | Best of 3, s | µs a game | JSON, MB |")
    print("|---|---|---|---|---|")
    for count in (1_000, 10_000, 100_000):
        games = random_games(count)
        seconds, size = min(measure(games) for _ in range(3))
        print(
            f"| {count:,} | {MEMBERS} | {seconds:.2f} "
            f"| {seconds / count * 1e6:.0f} | {size / 1e6:.1f} |"
        )


if __name__ == "__main__":
    main()
