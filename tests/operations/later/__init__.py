"""An app that a later release might add: every sort of field, and a migration that moves data."""
