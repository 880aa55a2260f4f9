"""Settings for pages."""
