"""Pages that settle a disputed hand, and prove the record."""
