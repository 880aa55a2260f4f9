from typing import TYPE_CHECKING

from rest_framework.request import Request
from rest_framework.throttling import BaseThrottle

from scorekeeper.games import rates

if TYPE_CHECKING:
    from rest_framework.views import APIView


class AddressThrottle(BaseThrottle):
    """Counts every request, and a POST against the view's own `post_limit` too.

    The server puts a forwarded address in REMOTE_ADDR only for a trusted proxy.
    """

    def allow_request(self, request: Request, view: "APIView") -> bool:
        address = request.META.get("REMOTE_ADDR", "")
        rates.spend("requests", address)
        if request.method == "POST" and (limit := getattr(view, "post_limit", None)):
            rates.spend(limit, address)
        return True
