"""A whole game as one file: writing it, verifying it, and importing it elsewhere."""
