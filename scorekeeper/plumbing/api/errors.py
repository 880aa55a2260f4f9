"""Every error of the API is `application/problem+json` (RFC 9457)."""

import logging
import sys
from http import HTTPStatus
from typing import Any

import msgspec
from django.core.exceptions import DisallowedHost, RequestDataTooBig, SuspiciousOperation
from django.db import InterfaceError, OperationalError
from django.http import Http404, HttpRequest, HttpResponse
from django.utils.translation import gettext as _
from django.views import defaults
from django.views.decorators.csrf import csrf_exempt
from rest_framework import exceptions

from scorekeeper.plumbing import limits, problems
from scorekeeper.plumbing.api.media import too_large
from scorekeeper.plumbing.problems import Problem, problem_for
from scorekeeper.plumbing.wording import plain_book
from scorekeeper.rules.refusals import Refusal

logger = logging.getLogger(__name__)


def problem_response(problem: Problem) -> HttpResponse:
    body = {
        "type": "about:blank",
        "title": HTTPStatus(problem.status).phrase,
        "status": problem.status,
        "code": problem.code,
        "detail": problem.detail,
        **problem.members,
    }
    response = HttpResponse(msgspec.json.encode(body), "application/problem+json", problem.status)
    if isinstance(problem, problems.Unauthenticated):
        response["WWW-Authenticate"] = "Bearer"
    if "retry_after" in problem.members:
        response["Retry-After"] = str(problem.members["retry_after"])
    return response


def handle_exception(error: Exception, context: dict[str, Any]) -> HttpResponse | None:
    problem = as_problem(error)
    return problem_response(problem) if problem else None


def as_problem(error: BaseException | None) -> Problem | None:
    """None for a fault of the server's own."""
    match error:
        case Problem():
            return error
        case Refusal():
            return problem_for(error, plain_book())
        case OperationalError() | InterfaceError():
            logger.error("The database is not available: %s", error)
            detail = _("The server cannot reach or write its database just now. Try again.")
            return problems.Unavailable(detail, retry_after=1)
        case Http404():
            return problems.NotFound(_("There is nothing at this address."))
        case exceptions.MethodNotAllowed():
            return problems.MethodNotAllowed(str(error.detail))
        case exceptions.UnsupportedMediaType():
            return problems.UnsupportedMediaType(
                _("This route does not read that Content-Type. Send JSON as application/json.")
            )
        case RequestDataTooBig():
            return too_large(limits.BODY_BYTES)
        case DisallowedHost():
            return problems.MalformedProblem(
                _("This server does not answer to that host name. See SCOREKEEPER_HOSTS.")
            )
        case exceptions.ParseError() | SuspiciousOperation():
            return problems.MalformedProblem(_("The request cannot be read."))
    return None


@csrf_exempt
def no_such_route(request: HttpRequest) -> HttpResponse:
    detail = _("There is no such route. Routes have no trailing slash, and ids are UUIDs.")
    return problem_response(problems.NotFound(detail))


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    unreadable = problems.MalformedProblem(_("The request cannot be read."))
    return problem_response(as_problem(exception) or unreadable)


def server_error(request: HttpRequest) -> HttpResponse:
    problem = as_problem(sys.exception()) or problems.ServerError(_("The server has a fault."))
    if request.path.startswith("/api/"):
        return problem_response(problem)
    page = defaults.server_error(request)
    page.status_code = problem.status
    return page
