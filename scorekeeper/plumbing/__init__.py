"""What every app needs, and no game is about. It has no models."""
