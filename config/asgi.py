"""The ASGI application: streams are held open here, and Django answers on a few threads."""

import os

from django.core.wsgi import get_wsgi_application

from scorekeeper.leagues.worker import start_background_work

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "config.settings")
django_application = get_wsgi_application()

from scorekeeper.games.live.gateway import Gateway  # noqa: E402 (it needs the models loaded)

application = Gateway(django_application)
start_background_work()
