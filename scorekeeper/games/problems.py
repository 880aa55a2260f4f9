"""A released path. These names live in `scorekeeper.plumbing.problems`."""

from scorekeeper.plumbing.problems import *  # noqa: F403
