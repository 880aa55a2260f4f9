"""Settings for pages."""

# Over plain HTTP a browser logs this header as an error, so the pages' middleware sends it.
SECURE_CROSS_ORIGIN_OPENER_POLICY = None
