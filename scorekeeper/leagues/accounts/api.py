"""Signing up, logging in and out, and passwords."""

from django.conf import settings
from django.contrib.auth.models import User
from django.utils.translation import gettext as _
from drf_spectacular.utils import extend_schema
from msgspec import UNSET, Struct, UnsetType
from rest_framework.request import Request
from rest_framework.response import Response

from scorekeeper.leagues.accounts import logging_in, signing_up
from scorekeeper.leagues.accounts.logging_in import (
    Password,
    display_name,
    from_own_machine,
    travels_in_clear,
    username_key,
)
from scorekeeper.leagues.accounts.signing_up import Email, NewAccount
from scorekeeper.leagues.api import LeagueView
from scorekeeper.leagues.clubs.documents import AccountDocument, account_document
from scorekeeper.leagues.queueing import queue
from scorekeeper.plumbing import rates
from scorekeeper.plumbing.problems import Conflict, Forbidden, Unavailable
from scorekeeper.plumbing.wording import language
from scorekeeper.rules.fields import Name


class Credentials(Struct, forbid_unknown_fields=True):
    """With `session`, a browser is logged in by a cookie, and no token is made."""

    username: Name
    password: Password
    session: bool = False


class LoggedIn(Struct):
    """`warning` says that the password crossed a network unencrypted."""

    id: int
    username: str
    token: str | UnsetType = UNSET
    warning: str | UnsetType = UNSET


class EmailChange(Struct, forbid_unknown_fields=True):
    email: Email
    password: Password


class PasswordChange(Struct, forbid_unknown_fields=True):
    password: Password
    new_password: Password


class ResetRequest(Struct, forbid_unknown_fields=True):
    username: Name


class PasswordReset(Struct, forbid_unknown_fields=True):
    """`secret` is the fragment of the reset link."""

    secret: str
    password: Password
    session: bool = False


class LoggingInView(LeagueView):
    def logged_in(self, account: User, session: bool) -> Response:
        request = self.caller.request
        token = logging_in.log_in(request, account, session=session)
        answer = LoggedIn(account.pk, display_name(account), token or UNSET)
        if travels_in_clear(request):
            answer.warning = _(
                "This connection is not encrypted: others on the network can read your password."
            )
        return Response(answer, 201, headers={"Cache-Control": "no-store"})


class AccountsView(LoggingInView):
    @extend_schema(operation_id="sign_up", request=NewAccount, responses={201: LoggedIn}, auth=[])
    def post(self, request: Request) -> Response:
        """Make an account: from the server's own machine, by invitation, or if sign-up is open."""
        if not from_own_machine(self.caller.request):
            rates.spend("log_ins", request.META.get("REMOTE_ADDR", ""))
        new = self.body(NewAccount)
        if new.invitation is not None:
            signing_up.invitation_with(new.invitation)
        elif not signing_up.may_sign_up(self.caller.request):
            raise Forbidden(_("Signing up here needs an invitation. Ask an organiser for one."))
        return self.logged_in(signing_up.create_account(new), new.session)


class LogInView(LoggingInView):
    post_limit = "log_ins"

    @extend_schema(operation_id="log_in", request=Credentials, responses={201: LoggedIn}, auth=[])
    def post(self, request: Request) -> Response:
        """Log in. Attempts are limited by address and by username."""
        sent = self.body(Credentials)
        account = logging_in.authenticate(self.caller.request, sent.username, sent.password)
        return self.logged_in(account, sent.session)


class LogOutView(LeagueView):
    @extend_schema(operation_id="log_out", request=None, responses={204: None})
    def post(self, request: Request) -> Response:
        """Revoke the token or the session with which this is sent."""
        logging_in.log_out(self.caller)
        return Response(status=204)


class AccountView(LeagueView):
    @extend_schema(operation_id="get_account", responses=AccountDocument)
    def get(self, request: Request) -> Response:
        """The caller's account and clubs."""
        return Response(account_document(self.account))

    @extend_schema(operation_id="change_email", request=EmailChange, responses=AccountDocument)
    def patch(self, request: Request) -> Response:
        """Change the address to which reset links go."""
        account, change = self.account, self.body(EmailChange)
        logging_in.change_email(account, change.password, signing_up.checked_email(change.email))
        return Response(account_document(account))


class PasswordView(LeagueView):
    @extend_schema(operation_id="change_password", request=PasswordChange, responses={204: None})
    def post(self, request: Request) -> Response:
        """Change the password, which ends every other log-in."""
        account, change = self.account, self.body(PasswordChange)
        logging_in.change_password(self.caller, account, change.password, change.new_password)
        return Response(status=204)


class ResetRequestView(LeagueView):
    post_limit = "log_ins"

    @extend_schema(
        operation_id="ask_for_reset", request=ResetRequest, responses={202: None}, auth=[]
    )
    def post(self, request: Request) -> Response:
        """Mail a reset link. The answer is the same whether or not there is such an account."""
        username = username_key(self.body(ResetRequest).username)
        if not settings.SENDS_MAIL:
            raise Conflict(_("This server sends no mail. Ask its operator for a reset link."))
        rates.spend("log_ins", f"reset:{username}")
        if not queue("mail_reset_link", username, self.site_url, language()):
            raise Unavailable(_("Mail cannot be sent just now. Try again."), retry_after=5)
        return Response(status=202)


class ResetView(LoggingInView):
    post_limit = "log_ins"

    @extend_schema(
        operation_id="reset_password", request=PasswordReset, responses={201: LoggedIn}, auth=[]
    )
    def post(self, request: Request) -> Response:
        """Choose a new password by a reset link, and log in. Every other log-in ends."""
        reset = self.body(PasswordReset)
        return self.logged_in(
            logging_in.reset_password(reset.secret, reset.password), reset.session
        )
