"""What the league's views share. In a PATCH, a field that is left out stays as it is."""

import hashlib

import msgspec
from django.contrib.auth.models import User
from django.http import HttpResponse
from django.http.response import HttpResponseBase
from django.utils.cache import get_conditional_response
from msgspec import Struct

from scorekeeper.leagues.permissions import require_account
from scorekeeper.plumbing.addresses import site_url
from scorekeeper.plumbing.api.base import ApiView


class LeagueView(ApiView):
    @property
    def account(self) -> User:
        return require_account(self.caller)

    @property
    def site_url(self) -> str:
        return site_url(self.caller.request)

    def for_polling(self, document: Struct) -> HttpResponseBase:
        """The document with an ETag, or 304 if the client already has it."""
        body = msgspec.json.encode(document)
        etag = f'"{hashlib.sha256(body).hexdigest()[:32]}"'
        response = get_conditional_response(self.caller.request, etag) or HttpResponse(
            body, "application/json"
        )
        response["ETag"], response["Cache-Control"] = etag, "private, no-cache"
        return response
