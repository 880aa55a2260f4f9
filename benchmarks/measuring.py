"""Timing on a noisy machine: rivals take turns, and medians are compared."""

import os
import statistics
import time
from pathlib import Path


def milliseconds(work):
    start = time.perf_counter()
    work()
    return (time.perf_counter() - start) * 1000


def side_by_side(rounds, **rivals):
    """The median of each rival. A rival does one round, and returns the time that counts."""
    samples = {name: [] for name in rivals}
    for _ in range(rounds):
        for name, rival in rivals.items():
            samples[name].append(rival())
    return {name: statistics.median(times) for name, times in samples.items()}


def report(what, value, unit, *, at_most=None, at_least=None):
    verdict = ""
    if at_most is not None:
        verdict = f"{'holds' if value <= at_most else 'MISSES'}: at most {at_most}"
    elif at_least is not None:
        verdict = f"{'holds' if value >= at_least else 'MISSES'}: at least {at_least}"
    print(f"{what:62} {value:9.2f} {unit:5} {verdict}", flush=True)


def resident_megabytes(pid):
    """Linux only."""
    status = Path(f"/proc/{pid}/status").read_text()
    return int(status.partition("VmRSS:")[2].split()[0]) / 1024


def processor_milliseconds(pid):
    """All that a process has used so far, in every thread. Linux only."""
    user, system = Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()[11:13]
    return (int(user) + int(system)) * 1000 / os.sysconf("SC_CLK_TCK")
