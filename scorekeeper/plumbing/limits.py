"""The sizes past which a request is refused. `rules.fields` has the limits on single fields."""

BODY_BYTES = 256 * 1024
BODY_DEPTH = 32
UPLOAD_BYTES = 10 * 1024 * 1024
# Room for the framing and the other fields of a multipart upload.
FORM_BYTES = 64 * 1024
GAME_EVENTS = 20_000
# Those who only watch cannot use up the room that scoring needs.
GAME_EVENTS_FOR_VIEWERS = 10_000
GAME_DISPUTES = 200
# Erasures are never refused, so a full game may have grown a little past its limit.
IMPORTED_EVENTS = GAME_EVENTS + 1_000
