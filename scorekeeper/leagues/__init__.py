"""Clubs, seasons and nights, and the standings that follow from their games."""
