"""The rules of every game, in pure Python: no Django, no I/O, no clock."""

# Raise this with any fix that changes a score or a finding. Stored games are then refolded.
RULES_VERSION = 2
