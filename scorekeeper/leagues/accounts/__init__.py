"""Accounts, on Django's auth. Only organisers and referees have one."""
