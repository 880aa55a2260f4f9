"""A club, those who run it, and its members."""
