"""Settings for a hosted server."""
