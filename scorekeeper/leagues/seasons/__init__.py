"""A season, its games and its standings."""
