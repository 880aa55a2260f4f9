import errno
import os
import socket

from django.core.management import CommandError


def listen(host: str, port: int) -> list[socket.socket]:
    """A listening socket for each address of `host` that this machine has."""
    try:
        found = socket.getaddrinfo(host, port, type=socket.SOCK_STREAM, proto=socket.IPPROTO_TCP)
    except (OSError, UnicodeError):
        found = []
    listeners = []
    for family, kind, protocol, _, address in dict.fromkeys(found):
        try:
            listener = socket.socket(family, kind, protocol)
            # On Windows this option would let two servers share a port.
            if os.name == "posix":
                listener.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
            listener.bind(address)
            listener.listen()
            listeners.append(listener)
        except OSError as error:
            if error.errno == errno.EADDRINUSE:
                raise CommandError(
                    f"Port {port} is in use. Stop the program that has it, or choose another "
                    "with --port."
                ) from None
            # `localhost` names an IPv6 address even where IPv6 is turned off.
            if error.errno not in (errno.EADDRNOTAVAIL, errno.EAFNOSUPPORT):
                raise CommandError(f"Port {port} cannot be served: {error.strerror}.") from None
    if not listeners:
        raise CommandError(f"--host {host} is not an address of this machine.")
    return listeners
