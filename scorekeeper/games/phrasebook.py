"""A released path. These names live in `scorekeeper.scoresheet.phrasebook`."""

from scorekeeper.scoresheet.phrasebook import *  # noqa: F403
