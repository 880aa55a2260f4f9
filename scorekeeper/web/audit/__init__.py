"""Pages for settling a disputed hand and proving the record."""
