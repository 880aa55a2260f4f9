"""The link in a table's QR code.

It names the table, not a game, so codes can be printed for the whole night, and outlive reseating.
"""

import re
from collections.abc import Callable
from uuid import UUID

from django.db.models import F, Q, QuerySet
from django.utils.crypto import constant_time_compare, salted_hmac
from django.utils.translation import gettext as _

from scorekeeper.games import log, sharing
from scorekeeper.games.models import Link, Role
from scorekeeper.leagues.locks import changing_night, check_open, lock_games, night_closed
from scorekeeper.leagues.models import Night, SeasonGame
from scorekeeper.leagues.nights.rounds import open_table
from scorekeeper.leagues.permissions import official_of
from scorekeeper.plumbing.callers import Caller
from scorekeeper.plumbing.problems import NotFound

_SECRET = re.compile(r"([0-9a-f]{32})-([0-9]{1,4})-([0-9]{1,4})-[0-9a-f]{32}")
_SEARCHED = 200


def table_paths(night: Night) -> Callable[[int, int], str]:
    """By round and table. The secret is in the fragment, which a browser never sends."""
    secret = _secrets(night)
    return lambda number, table: f"/clubs/table#{secret(number, table)}"


def night_named_in(text: str) -> str | None:
    """By a table's secret, which is not checked."""
    found = _SECRET.search(text[:_SEARCHED])
    return found[1] if found else None


def scorer_link(secret: str, caller: Caller) -> Link:
    """Opens the table's game if nobody has yet, and gives the link by which to score it.

    Only opening a game waits for the club's turn, which an organiser may be having.
    """
    found = _SECRET.fullmatch(secret)
    if found is None:
        raise _dead_code()
    night_id, number, table = UUID(found[1]), int(found[2]), int(found[3])
    first = SeasonGame.objects.filter(night=night_id, round=number, table=table)
    # Between a match's games this finds nothing, and the next one has to be opened.
    placed = SeasonGame.objects.filter(
        Q(round=number, table=table, match=None)
        | Q(match__in=first.values("match"), game__status="playing"),
        night=night_id,
    )
    # Read before the code is checked, so that an old code never gets a new code's link.
    link = Link.objects.filter(game__in=placed.values("game"), source=night_id).first()
    night = _night_opened_by(secret, night_id, number, table)
    if link:
        return link
    with log.writing():
        for game in lock_games(placed.values_list("game", flat=True)):
            _night_opened_by(secret, night_id, number, table)
            return sharing.link_for(game, Role.SCORER, source=night_id)
    with changing_night(night):
        _night_opened_by(secret, night_id, number, table)
        official = official_of(caller, night.season.club_id)
        game = open_table(night, number, table, official.account if official else None).game
        return sharing.link_for(game, Role.SCORER, source=night_id)


def revoke_table_links(night: Night) -> None:
    """Everyone who joined by the old codes loses their access too, with all that they gave."""
    with changing_night(night, even_closed=True):
        replace_codes(Night.objects.filter(id=night.id))
    sharing.revoke_links(night.games.values_list("game", flat=True), [Role.SCORER])


def replace_codes(nights: QuerySet[Night]) -> None:
    """The club must be locked. Revoke the games' links once this has been committed."""
    nights.update(links_version=F("links_version") + 1)


def _night_opened_by(secret: str, night_id: UUID, number: int, table: int) -> Night:
    nights = Night.objects.select_related("season").only("closed", "links_version", "season")
    night = nights.filter(id=night_id).first()
    if night is None or not constant_time_compare(secret, _secrets(night)(number, table)):
        raise _dead_code()
    check_open(night.season)
    if night.closed:
        raise night_closed()
    return night


def _dead_code() -> NotFound:
    return NotFound(_("This table’s code is not valid any more. Ask the organiser for a new one."))


def _secrets(night: Night) -> Callable[[int, int], str]:
    """By round and table. The key is derived once, as a night may have thousands of tables."""
    keyed, night_id = salted_hmac("scorekeeper.table", "", algorithm="sha256"), night.id.hex

    def secret(number: int, table: int) -> str:
        place, signed = f"{night_id}-{number}-{table}", keyed.copy()
        signed.update(f"{place}-{night.links_version}".encode())
        return f"{place}-{signed.hexdigest()[:32]}"

    return secret
