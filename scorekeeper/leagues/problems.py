"""The league's own reasons to refuse a request."""

from django.utils.functional import Promise

from scorekeeper.plumbing.problems import MalformedProblem, Problem


class Closed(Problem):
    status, code = 409, "closed"


class Unreadable(Problem):
    """A spreadsheet that cannot be imported. It carries `rule`, `row` and `column`."""

    status, code = 422, "unreadable"


def malformed(field: str, cause: str | Promise) -> MalformedProblem:
    return MalformedProblem(f"{field}: {cause}", field=field)
