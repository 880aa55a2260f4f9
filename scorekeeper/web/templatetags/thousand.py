from django import template

from scorekeeper.rules.thousand.cards import ALL_POINTS, talon_size, trick_count
from scorekeeper.rules.thousand.options import FORCED_BID

register = template.Library()


@register.simple_tag
def pack_facts(seats: int) -> dict[str, int]:
    """What the form must know of the pack even when it cannot ask the server."""
    return {
        "points": ALL_POINTS,
        "tricks": trick_count(seats),
        "talon": talon_size(seats),
        "lowest_bid": FORCED_BID,
    }
