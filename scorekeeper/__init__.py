"""Keeps score of card games played at a real table."""
