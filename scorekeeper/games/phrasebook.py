"""A released path. The phrasebook lives in `scorekeeper.scoresheet.phrasebook`."""

from importlib import resources

from scorekeeper.scoresheet.phrasebook import *  # noqa: F403

# Read off the files, as this module works without Django's settings, which hold the list.
LANGUAGES = tuple(
    sorted(
        file.name.removesuffix(".toml")
        for file in resources.files("scorekeeper.rules").joinpath("words").iterdir()
    )
)
