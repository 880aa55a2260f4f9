"""The event log of each game, who may use it, and its REST API."""
