"""The sizes past which a request is refused. `rules.fields` has the limits on single fields."""

from typing import NamedTuple

BODY_BYTES = 256 * 1024
BODY_DEPTH = 32
UPLOAD_BYTES = 10 * 1024 * 1024
# Room for the framing and the other fields of a multipart upload.
FORM_BYTES = 64 * 1024
GAME_EVENTS = 20_000
# Those who only watch cannot use up the room that scoring needs.
GAME_EVENTS_FOR_VIEWERS = 10_000
# A full game still has room for erasures.
IMPORTED_EVENTS = GAME_EVENTS + 1_000
# In `Replay.work`. A real game takes a few thousand.
IMPORT_WORK = 300_000

# Of a game's events and texts in its export. The rest of an upload is for the export's heading.
IMPORTED_BYTES = UPLOAD_BYTES - 16 * 1024
GAME_BYTES = UPLOAD_BYTES - 512 * 1024
# A referee or the owner can still put right a game that its table has filled.
GAME_BYTES_FOR_TABLE = GAME_BYTES - 512 * 1024


class Remarks(NamedTuple):
    """Room for disputes and confirmations."""

    disputes: int
    bytes: int


# For each actor.
VIEWERS_REMARKS = Remarks(20, 128 * 1024)
SCORERS_REMARKS = Remarks(200, 512 * 1024)
# For a game.
ALL_REMARKS_FOR_VIEWERS = Remarks(400, 1024 * 1024)
ALL_REMARKS = Remarks(1_000, 2 * 1024 * 1024)
