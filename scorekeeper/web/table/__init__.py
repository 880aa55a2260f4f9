"""The pages of a table. They only read: their scripts write through the API."""
