"""The entry form and sheet of each game, one app each."""
