"""Brings each app's Russian catalogue up to date with its source, and compiles it.

Needs gettext. The compiled catalogues are committed, so that users do not.
"""

import re
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).parents[1]
CATALOGUE = Path("locale/ru/LC_MESSAGES/django.po")


def update(package: Path) -> list[Path]:
    """One pass serves every app: Django files a message under the nearest `locale` folder."""
    options = ["--locale=ru", "--no-location", "--no-wrap", "--no-obsolete", "--verbosity=0"]
    command = [sys.executable, ROOT / "manage.py", "makemessages", *options]
    subprocess.run(command, cwd=package, check=True)
    catalogues = sorted(package.rglob(str(CATALOGUE)))
    for catalogue in catalogues:
        # The date would make every run a change.
        text = re.sub(r'"POT-Creation-Date: .*"\n', "", catalogue.read_text("utf-8"))
        catalogue.write_text(text, "utf-8")
        compiled = catalogue.with_suffix(".mo")
        subprocess.run(["msgfmt", "--check-format", "-o", compiled, catalogue], check=True)
    return catalogues


if __name__ == "__main__":
    update(ROOT / "scorekeeper")
