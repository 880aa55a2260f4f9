"""How many connections a process can hold, since each is an open file."""

import sys

# For the database, Redis, static files, and connections that are just being accepted.
_SPARE_FILES = 100
# All that macOS allows, unless it has been set up for more.
_WANTED_FILES = 10_240

if sys.platform == "win32":

    def raise_limit() -> None:
        """Windows has none to raise."""

    def _limit() -> int:
        """Python's `select` takes no more sockets than this there."""
        return 512

else:
    import resource

    def raise_limit() -> None:
        """A shell allows 256 on macOS, and 1,024 on Linux."""
        most = resource.getrlimit(resource.RLIMIT_NOFILE)[1]
        if _limit() < (wanted := min(_WANTED_FILES, most)):
            resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, most))

    def _limit() -> int:
        return resource.getrlimit(resource.RLIMIT_NOFILE)[0]


def most_connections() -> int:
    return max(_limit() - _SPARE_FILES, 16)


def most_streams() -> int:
    """A phone without a stream asks again every few seconds, so it is only a little behind."""
    return most_connections() * 3 // 4
