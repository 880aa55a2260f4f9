"""Pages for clubs, seasons, nights and standings."""
