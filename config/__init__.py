"""Wiring only: settings, routes, and the entry points for servers and workers."""
