"""Tokens, links and joined devices: how access to a game is given and taken back."""

import uuid
from functools import partial

from django.db import transaction
from django.utils.crypto import constant_time_compare, salted_hmac
from django.utils.translation import gettext as _

from scorekeeper.games.live import broadcast
from scorekeeper.games.log import locked
from scorekeeper.games.models import Game, Grant, Link, Role
from scorekeeper.plumbing.callers import new_secret
from scorekeeper.plumbing.problems import NotFound
from scorekeeper.scoresheet.chain import sha256


def issue_token(
    game: Game,
    role: Role,
    name: str = "",
    seat: int | None = None,
    *,
    token: str | None = None,
    link: uuid.UUID | None = None,
) -> tuple[Grant, str]:
    """The token is returned once. Only its digest is kept."""
    token = token or new_secret()
    grant = Grant.objects.create(
        game=game,
        holder=sha256(token),
        is_device=False,
        role=role,
        seat=seat,
        name=name or token_name(role),
        link_id=link,
    )
    return grant, token


def roles_under(role: Role) -> list[Role]:
    """The roles that `role` may give and take back: its own, and the less trusted."""
    return list(Role)[: role.rank + 1]


def token_name(role: Role) -> str:
    return _("Token (%(role)s)") % {"role": role.label}


def device_name(number: int) -> str:
    return _("Phone %(number)s") % {"number": number}


def link_for(game: Game, role: Role, seat: int | None = None) -> Link:
    """The game's link for this role, made on first use and again after it is revoked."""
    with locked(game.id):
        return Link.objects.get_or_create(game=game, role=role, seat=seat)[0]


def link_secret(link: Link) -> str:
    return link.id.hex + _signature(link.id)


def link_path(link: Link) -> str:
    """The secret is in the fragment, which a browser never sends to a server."""
    return f"/join#{link_secret(link)}"


def link_with(secret: str) -> Link:
    try:
        link_id = uuid.UUID(secret[:32])
        if constant_time_compare(secret[32:], _signature(link_id)):
            return Link.objects.select_related("game").get(id=link_id)
    except (ValueError, Link.DoesNotExist):
        pass
    raise _dead_link()


def join(link: Link, holder: str, *, is_device: bool, name: str, seat: int | None) -> Grant:
    """Give the holder the link's role. Joining again keeps the name and seat that it had."""
    with locked(link.game_id) as game:
        if not Link.objects.filter(id=link.id).exists():
            raise _dead_link()
        own = Grant.objects.filter(game=game, holder=holder)
        if earlier := own.first():
            name, seat = name or earlier.name, earlier.seat if seat is None else seat
        name = name or device_name(game.grants.exclude(link=None).count() + 2)
        seat = seat if link.seat is None else link.seat
        own.update(name=name, seat=seat)
        defaults = {"is_device": is_device, "role": link.role, "name": name, "seat": seat}
        return own.get_or_create(game=game, holder=holder, link=link, defaults=defaults)[0]


def revoke(given: Link | Grant) -> None:
    """A link takes with it the grants made from it."""
    with locked(given.game_id) as game:
        given.delete()
        transaction.on_commit(partial(broadcast.hang_up, game.id))


def _signature(link_id: uuid.UUID) -> str:
    return salted_hmac("scorekeeper.link", link_id.hex, algorithm="sha256").hexdigest()[:32]


def _dead_link() -> NotFound:
    return NotFound(_("This link is not valid, or has been revoked. Ask the scorer for a new one."))
