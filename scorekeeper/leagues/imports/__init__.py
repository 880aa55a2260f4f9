"""Bringing a spreadsheet's games into a season, all or nothing, and taking them out again.

No table's scoring waits for an import. Its games are stored and placed a few at a time, and those
that it replaces are marked, but `SeasonGame.objects` shows none of that until the import's status
is `done`. Setting that one field makes it all count. The replaced games are purged afterwards.
"""
