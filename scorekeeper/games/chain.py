"""A released path. These names live in `scorekeeper.scoresheet.chain`."""

from scorekeeper.scoresheet.chain import *  # noqa: F403
