"""The link in a table's QR code.

It names the table, not a game, so codes can be printed for the whole night, and outlive reseating.
"""

import re
from uuid import UUID

from django.db.models import F
from django.utils.crypto import constant_time_compare, salted_hmac
from django.utils.translation import gettext as _

from scorekeeper.games import sharing
from scorekeeper.games.models import Link, Role
from scorekeeper.leagues.locks import changing_night
from scorekeeper.leagues.models import Night
from scorekeeper.leagues.nights.rounds import open_table
from scorekeeper.plumbing.problems import NotFound

_SECRET = re.compile(r"([0-9a-f]{32})-([0-9]{1,4})-([0-9]{1,4})-[0-9a-f]{32}")


def table_path(night: Night, number: int, table: int) -> str:
    """The secret is in the fragment, which a browser never sends to a server."""
    return f"/clubs/table#{_secret(night, number, table)}"


def scorer_link(secret: str) -> Link:
    """Opens the table's game if nobody has yet, and gives the link by which to score it."""
    found = _SECRET.fullmatch(secret)
    night = Night.objects.filter(id=UUID(found[1])).first() if found else None
    if found and night:
        number, table = int(found[2]), int(found[3])
        if constant_time_compare(secret, _secret(night, number, table)):
            with changing_night(night):
                return sharing.link_for(open_table(night, number, table, None).game, Role.SCORER)
    raise NotFound(_("This table’s code is not valid any more. Ask the organiser for a new one."))


def revoke_table_links(night: Night) -> None:
    """Everyone who joined by the old codes loses their access too."""
    with changing_night(night, even_closed=True) as night:
        Night.objects.filter(id=night.id).update(links_version=F("links_version") + 1)
        for link in Link.objects.filter(game__in=night.games.values("game"), role=Role.SCORER):
            sharing.revoke(link)


def _secret(night: Night, number: int, table: int) -> str:
    place = f"{night.id.hex}-{number}-{table}"
    signed = salted_hmac("scorekeeper.table", f"{place}-{night.links_version}", algorithm="sha256")
    return f"{place}-{signed.hexdigest()[:32]}"
