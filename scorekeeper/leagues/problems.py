"""The league's own reasons to refuse a request."""

from django.utils.functional import Promise

from scorekeeper.plumbing.problems import Closed as Closed
from scorekeeper.plumbing.problems import MalformedProblem
from scorekeeper.plumbing.problems import Unreadable as Unreadable


def malformed(field: str, cause: str | Promise) -> MalformedProblem:
    return MalformedProblem(f"{field}: {cause}", field=field)
