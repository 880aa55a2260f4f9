"""The REST API of games, and the conventions that every route shares."""
