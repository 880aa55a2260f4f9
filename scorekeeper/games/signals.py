from django.dispatch import Signal

# Sent with `game` and `purged`, inside the transaction, when a game ends, reopens or is about
# to be purged, and when the summary of an ended game changes.
result_changed = Signal()
