"""Repeated pairs and time to seat a night. Run: python -m benchmarks.seating"""

import sys
import time
from collections.abc import Sequence

from scorekeeper.leagues.seating import Request, Round, repeated_pairs, seat_night

MOST_SECONDS = 2
# Players, rounds, table size, seeds, earlier nights in the season.
NIGHTS: list[tuple[Sequence[int], int, int, int, int]] = [
    (range(13, 20), 4, 4, 5, 0),
    (range(20, 201), 4, 4, 1, 0),
    ([16], 5, 4, 20, 0),
    ([20], 5, 4, 20, 0),
    ([24], 5, 4, 20, 0),
    ([9], 4, 3, 20, 0),
    ([12], 4, 3, 20, 0),
    ([15], 7, 3, 20, 0),
    ([13, 50, 200], 4, 4, 1, 5),
    ([15], 7, 3, 1, 5),
]


def measure(players: int, rounds: int, size: int, seed: int, earlier: int) -> tuple[int, float]:
    """Repeated pairs and seconds, for the night that follows `earlier` others."""
    history: tuple[Round, ...] = ()
    for _ in range(earlier + 1):
        request = Request(
            members=tuple(map(str, range(players))),
            rounds=rounds,
            table_size=size,
            table_sizes=(3, 4),
            history=history,
            seed=seed,
        )
        started = time.perf_counter()
        night = seat_night(request)
        seconds = time.perf_counter() - started
        history += night
    return repeated_pairs(night), seconds


def main() -> None:
    print("| Players × rounds | Table | Earlier nights | Runs | Most repeats | Slowest, s |")
    print("|---|---|---|---|---|---|")
    missed = False
    for counts, rounds, size, seeds, earlier in NIGHTS:
        runs = [measure(n, rounds, size, seed, earlier) for n in counts for seed in range(seeds)]
        repeats, seconds = map(max, zip(*runs, strict=True))
        missed |= repeats > 0 or seconds > MOST_SECONDS
        players = f"{counts[0]} to {counts[-1]}" if len(counts) > 3 else ", ".join(map(str, counts))
        print(
            f"| {players} × {rounds} | {size} | {earlier} | {len(runs)} "
            f"| {repeats} | {seconds:.2f} |"
        )
    if missed:
        sys.exit(f"A night repeated a pair, or took more than {MOST_SECONDS} s.")


if __name__ == "__main__":
    main()
