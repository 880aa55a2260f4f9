"""A released path. These names live in `scorekeeper.plumbing.callers`."""

from scorekeeper.plumbing.callers import *  # noqa: F403
