"""What each release wrote, a folder a release. Every later one must open it all.

Never change a folder that has been released. `python -m tests.operations.releases` writes the
folder of the version in pyproject.toml. Its key, tokens and password open nothing but itself.
"""

import tomllib
from pathlib import Path

from tests.fixtures.server import ROOT

FOLDER = Path(__file__).parent
VERSION = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]["version"]
