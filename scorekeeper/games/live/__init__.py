"""Live updates: each change of a game reaches the streams that are open on it."""
