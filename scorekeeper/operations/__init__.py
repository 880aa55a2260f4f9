"""Backup, restore and checks for those who run a server."""
