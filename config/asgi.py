"""The ASGI application: streams are held open here, and Django answers on a few threads."""

import gc
import os
from importlib import import_module

from django.conf import settings
from django.core.wsgi import get_wsgi_application

from scorekeeper.leagues.queueing import start_background_work
from scorekeeper.rules.registry import all_kinds

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "config.settings")
django_application = get_wsgi_application()

from scorekeeper.games.live.gateway import Gateway  # noqa: E402 (it needs the models loaded)

# The views and the games are loaded before any thread starts: two threads that import parts of
# one package at the same moment can deadlock.
import_module(settings.ROOT_URLCONF)
all_kinds()
# All that is loaded by now stays for good, so the collector need not look at it again.
gc.freeze()
# A full pass stops every thread. With Python's own threshold, nearly every large document or table
# sets one off, though all that it made is freed without any.
gc.set_threshold(20_000)

application = Gateway(django_application)
start_background_work()
