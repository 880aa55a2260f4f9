"""Bringing a spreadsheet's games into a season, all or nothing.

The logs are stored a few at a time, belonging to nobody, so that no table's scoring waits for an
import. One short transaction then places them all in the season.
"""
