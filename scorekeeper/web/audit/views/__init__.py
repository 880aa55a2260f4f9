"""Pages only read: their scripts write through the API."""
