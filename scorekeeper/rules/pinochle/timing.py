"""When a meld may be laid: by the winner of a trick, before drawing."""

from collections.abc import Sequence

from scorekeeper.rules.pinochle.melds import Melded, MeldName
from scorekeeper.rules.tricks import Trick


def mistiming(
    seat: int, name: MeldName, tricks: Sequence[Trick], melds: Sequence[Melded], last_draw: int
) -> str | None:
    """The finding that a meld would get now, if the stock lasts for `last_draw` tricks."""
    if not tricks:
        return None
    if len(tricks) > last_draw:
        return "meld_too_late"
    last = tricks[-1]
    if seat != last.winner:
        return "meld_without_trick"
    names = [name, *(meld.name for meld in melds if meld.seat == seat and meld.step > last.step)]
    # One dix is free, and the other may be the trick's one meld.
    if name == "dix" and names.count("dix") == 1:
        return None
    return "second_meld" if len(names) - ("dix" in names) > 1 else None
