"""What the pages say of the banker's Joker."""

from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from scorekeeper.games.documents.game import GameDocument
from scorekeeper.web.kinds.banker.paper import sheet

__all__ = ["badges", "headline", "sheet"]


def badges(game: GameDocument) -> dict[int, list[str]]:
    banker = game.open_hand.entries[0]["dealer"] if game.open_hand else game.next["dealer"]
    return {} if banker is None else {banker: [pgettext("banker", "bank")]}


def headline(game: GameDocument) -> str:
    entries = game.open_hand.entries if game.open_hand else []
    staked = sum(entry["points"] for entry in entries if entry["type"] == "bid")
    return _("Staked against the bank: %d") % staked if staked else ""
