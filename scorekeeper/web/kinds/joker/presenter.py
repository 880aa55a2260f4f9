"""What the pages say of a game of Joker."""

from django.utils.translation import gettext as _
from django.utils.translation import ngettext, pgettext

from scorekeeper.games.documents.game import GameDocument
from scorekeeper.web.kinds.joker.paper import sheet
from scorekeeper.web.templatetags.web import suit_sign

__all__ = ["badges", "headline", "sheet"]


def badges(game: GameDocument) -> dict[int, list[str]]:
    bids, tricks = game.next["bids"], game.next["tricks"]

    def badge(seat: int) -> str:
        if any(tricks):
            return _("%(tricks)d of %(bid)d") % {"tricks": tricks[seat], "bid": bids[seat]}
        return _("bid %d") % bids[seat] if bids[seat] else pgettext("joker", "pass")

    return {
        side: [badge(seat) for seat in seats if bids[seat] is not None]
        for side, seats in enumerate(game.sides)
    }


def headline(game: GameDocument) -> str:
    size, trump = game.next["size"], game.next["trump"]
    parts = [
        _("Deal %(place)d of %(deals)d") % game.next,
        ngettext("%d card", "%d cards", size) % size,
    ]
    if trump == "none":
        parts.append(pgettext("joker", "no trump"))
    elif trump:
        parts.append(pgettext("joker", "trump %s") % suit_sign(trump))
    return " · ".join(parts)
