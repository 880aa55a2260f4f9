"""Brings the catalogues up to date with the source, and compiles them.

Needs gettext. The compiled catalogues are committed, so that users do not.
"""

import os
import re
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).parents[1]
# The words of Python and templates, and those of scripts.
DOMAINS = ("django", "djangojs")


def update(package: Path) -> list[Path]:
    options = ["--all", "--no-location", "--no-wrap", "--no-obsolete", "--verbosity=0"]
    for domain in DOMAINS:
        command = [sys.executable, "-m", "django", "makemessages", f"--domain={domain}", *options]
        # With no settings, Django writes to the `locale` folder where it is run, and no other.
        subprocess.run(command, cwd=package, check=True, env={"PATH": os.environ["PATH"]})
    catalogues = sorted(package.glob("locale/*/LC_MESSAGES/*.po"))
    for catalogue in catalogues:
        # In order, so that moving code changes nothing; with no date, so that no run does.
        tidy = ["msgcat", "--sort-output", "--no-wrap", catalogue]
        text = subprocess.run(tidy, check=True, capture_output=True, encoding="utf-8").stdout
        catalogue.write_text(re.sub(r'"POT-Creation-Date: .*"\n', "", text), "utf-8")
        compiled = catalogue.with_suffix(".mo")
        subprocess.run(["msgfmt", "--check-format", "-o", compiled, catalogue], check=True)
    return catalogues


if __name__ == "__main__":
    update(ROOT / "scorekeeper")
