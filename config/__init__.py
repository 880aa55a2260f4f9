"""Wiring only: settings, routes, and the entry points for servers and workers."""

from config.celery import app as celery_app

__all__ = ["celery_app"]
