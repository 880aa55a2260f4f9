"""A whole server as one file, which any later release restores into either database."""
