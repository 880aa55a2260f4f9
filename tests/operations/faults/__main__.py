"""The long run: `python -m tests.operations.faults --rounds 20`."""

import argparse
import os
import secrets
import tempfile
from pathlib import Path

import django

os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"
django.setup()

from tests.operations.faults.night import play_through_faults  # noqa: E402 (it needs Django)

parser = argparse.ArgumentParser("python -m tests.operations.faults")
parser.add_argument("--rounds", type=int, default=20, help="each has every fault once")
parser.add_argument("--tables", type=int, default=6)
parser.add_argument("--seed", type=int, default=secrets.randbelow(10_000))
options = parser.parse_args()

folder = Path(tempfile.mkdtemp(prefix="scorekeeper-faults-"))
print(f"Seed {options.seed}. The servers' log is {folder / 'processes.log'}", flush=True)
tally = play_through_faults(folder, options.seed, options.rounds, options.tables)
print("".join(f"{count:7} {name}\n" for name, count in sorted(tally.items())), end="")
print("Every acknowledged event is there once, every chain verifies, and the standings are right.")
