import os
import sys

import django

from tests.operations.releases import FOLDER, VERSION

os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"
django.setup()

from tests.operations.releases.writing import write_release  # noqa: E402 (it needs Django)

if (FOLDER / VERSION).exists():
    sys.exit(f"{FOLDER / VERSION} exists. Raise the version in pyproject.toml first.")
write_release(FOLDER / VERSION)
print(f"Wrote {FOLDER / VERSION}")
