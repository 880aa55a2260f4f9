"""Time for the task that builds the all-time table, as a club's seasons pile up.

Run: python -m benchmarks.all_time. It fails if the time grows faster than the games.
"""

import time
import uuid

from benchmarks.standings import MEMBERS, MOST_GROWTH, RUNS, fill_season, main

GAMES_A_SEASON = 2_000
SEASONS = (5, 50)


def fill_club(seasons: int) -> uuid.UUID:
    """The id of its all-time table. The seasons' own tables are built."""
    from scorekeeper.leagues.models import Club
    from scorekeeper.leagues.seasons.rebuilding import rebuild_now

    club = Club.objects.create(name="Benchmark", time_zone="Europe/Berlin")
    for year in range(2025 - seasons, 2025):
        rebuild_now(fill_season(GAMES_A_SEASON, club.id, year))
    return club.all_time.get().id


def time_rebuild(build_id: uuid.UUID, seasons: int) -> float:
    from scorekeeper.leagues import tasks
    from scorekeeper.leagues.clubs.all_time import all_time_document
    from scorekeeper.leagues.models import AllTimeBuild
    from scorekeeper.leagues.staleness import mark_all_time_stale

    AllTimeBuild.objects.update(rests_until=None)
    build = AllTimeBuild.objects.get(id=build_id)
    mark_all_time_stale(build.club_id)
    started = time.process_time()
    tasks.rebuild_all_time.apply([str(build_id)], throw=True)
    seconds = time.process_time() - started
    table = all_time_document(build.club, build.kind)
    assert not table.stale
    assert sum(row.games for row in table.rows) == 4 * GAMES_A_SEASON * seasons
    return seconds


def measure() -> bool:
    clubs = [(fill_club(seasons), seasons) for seasons in SEASONS]
    runs = [[time_rebuild(*club) for club in clubs] for _ in range(RUNS)]
    small, large = map(min, zip(*runs, strict=True))
    few, many = (f"| {count} | {count * GAMES_A_SEASON:,} | {MEMBERS} |" for count in SEASONS)
    print(f"| Seasons | Games | Members | Processor time, best of {RUNS} | Target |")
    print("|---|---|---|---|---|")
    print(f"{few} {small:.2f} s | |")
    print(f"{many} {large:.2f} s, {large / small:.1f}× | {MOST_GROWTH}× |")
    return large <= MOST_GROWTH * small


if __name__ == "__main__":
    main(measure)
