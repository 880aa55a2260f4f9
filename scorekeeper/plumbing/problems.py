"""Why a request is refused. Each becomes an RFC 9457 problem with a stable code."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import ClassVar

from django.utils.functional import Promise

from scorekeeper.rules.refusals import Refusal
from scorekeeper.scoresheet.phrasebook import Phrasebook


class Problem(Exception):
    """`detail` is for a player, in the request's language; `members` are for a program."""

    status: ClassVar[int]
    code: ClassVar[str]

    def __init__(self, detail: str | Promise, **members: object) -> None:
        super().__init__(detail)
        self.detail = str(detail)
        self.members = members


class MalformedProblem(Problem):
    status, code = 400, "malformed"


class Unauthenticated(Problem):
    status, code = 401, "unauthenticated"


class Forbidden(Problem):
    status, code = 403, "forbidden"


class CsrfFailed(Problem):
    status, code = 403, "csrf_failed"


class NotFound(Problem):
    status, code = 404, "not_found"


class MethodNotAllowed(Problem):
    status, code = 405, "method_not_allowed"


class TimedOut(Problem):
    status, code = 408, "timed_out"


class Stale(Problem):
    status, code = 409, "stale"


class Conflict(Problem):
    status, code = 409, "conflict"


class Closed(Problem):
    status, code = 409, "closed"


class TooLarge(Problem):
    status, code = 413, "too_large"


class UnsupportedMediaType(Problem):
    status, code = 415, "unsupported_media_type"


class IdReused(Problem):
    status, code = 422, "id_reused"


class ImpossibleProblem(Problem):
    status, code = 422, "impossible"


class Irregular(Problem):
    status, code = 422, "irregular"


class Unreadable(Problem):
    """A spreadsheet that cannot be imported. It carries `rule`, `row` and `column`."""

    status, code = 422, "unreadable"


class Unverified(Problem):
    status, code = 422, "unverified"


class Throttled(Problem):
    status, code = 429, "throttled"


class ServerError(Problem):
    status, code = 500, "server_error"


class Unavailable(Problem):
    status, code = 503, "unavailable"


_ANSWERS = {each.code: each for each in Problem.__subclasses__()}


def problem_for(refusal: Refusal, book: Phrasebook) -> Problem:
    """The one way from a refusal of pure code to an answer."""
    return _ANSWERS[refusal.answer](book.refusal(refusal), **refusal.extras())


@contextmanager
def worded(book: Phrasebook, path: str = "") -> Iterator[None]:
    """Turn refusals into problems, naming the field from `path` down."""
    try:
        yield
    except Refusal as refusal:
        raise problem_for(refusal.within(path), book) from None
