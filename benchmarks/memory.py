"""The server's memory while 10,000 games pass through it."""

from benchmarks.measuring import report, resident_megabytes
from benchmarks.over_http import Phone, installed

if __name__ == "__main__":
    with installed() as installation:
        server = installation.serve()
        phone, sizes = Phone(server), {}
        for games in range(1, 10_001):
            phone.start_game()
            phone.record_hand()
            if games in (100, 2_500, 5_000, 10_000):
                sizes[games] = resident_megabytes(server.process.pid)
                report(f"The server after {games:,} games", sizes[games], "MB")
    report("  growth over the last 5,000", sizes[10_000] - sizes[5_000], "MB", at_most=10)
