"""Signing up, logging in, passwords and invitations."""

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.http import url_has_allowed_host_and_scheme

from scorekeeper.leagues.accounts.logging_in import travels_in_clear
from scorekeeper.leagues.accounts.signing_up import may_sign_up
from scorekeeper.leagues.clubs.documents import account_document
from scorekeeper.leagues.permissions import account_of, require_account
from scorekeeper.plumbing.callers import caller_of
from scorekeeper.web.clubs.pages import club_page


@club_page
def sign_up(request: HttpRequest) -> HttpResponse:
    local = settings.SIGN_UP == "local" and not settings.PUBLIC_URL
    return _show(request, "sign_up", may_sign_up=may_sign_up(request), local=local)


@club_page
def log_in(request: HttpRequest) -> HttpResponse:
    wanted = request.GET.get("next", "")
    is_ours = url_has_allowed_host_and_scheme(wanted, allowed_hosts=None)
    then = wanted if is_ours and wanted.startswith("/") else reverse("clubs:clubs")
    if account_of(caller_of(request)):
        return redirect(then)
    return _show(request, "log_in", then=then)


@club_page
def forgot(request: HttpRequest) -> HttpResponse:
    return _show(request, "forgot")


@club_page
def reset(request: HttpRequest) -> HttpResponse:
    return _show(request, "reset")


@club_page
def invitation(request: HttpRequest) -> HttpResponse:
    user = account_of(caller_of(request))
    return _show(request, "invitation", account=user and account_document(user))


@club_page
def account(request: HttpRequest) -> HttpResponse:
    return _show(request, "account", account=account_document(require_account(caller_of(request))))


def _show(request: HttpRequest, template: str, **more: object) -> HttpResponse:
    context = {"in_clear": travels_in_clear(request), "sends_mail": settings.SENDS_MAIL}
    return render(request, f"clubs/account/{template}.html", context | more)
