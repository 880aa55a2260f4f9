import threading
import webbrowser

from django.core.management import CommandParser

from scorekeeper.operations.management.commands import serve
from scorekeeper.plumbing.addresses import EVERY_INTERFACE


class Command(serve.Command):
    help = "Serve the phones on the local network, and open Scorekeeper in the browser."

    def add_arguments(self, parser: CommandParser) -> None:
        super().add_arguments(parser)
        parser.set_defaults(host="0.0.0.0")

    def greet(self, host: str, port: int, *, in_colour: bool) -> None:
        super().greet(host, port, in_colour=in_colour)
        url = serve.url_of("localhost" if host in EVERY_INTERFACE else host, port)
        # Some browsers return only once they are closed.
        threading.Thread(target=webbrowser.open, args=[url], daemon=True).start()
