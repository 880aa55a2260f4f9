"""Settings for accounts, mail and Celery."""
