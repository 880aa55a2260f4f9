"""Canasta, for two players or two partnerships."""

from scorekeeper.rules.canasta.kind import Canasta

KIND = Canasta()
