"""A league night: its seating, rounds and tables."""
