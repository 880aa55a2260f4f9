"""The four pulkas of a game, and the size of each of their deals."""

from itertools import chain

FULL_DEAL = 9

_UP = tuple(range(1, FULL_DEAL))
_NINES = (FULL_DEAL,) * 4

PULKAS = {"standard": (_UP, _NINES, _UP[::-1], _NINES), "nines": (_NINES,) * 4}
SIZES = {name: tuple(chain(*pulkas)) for name, pulkas in PULKAS.items()}


def pulka_of(schedule: str, place: int) -> tuple[int, range] | None:
    """The number of the pulka that holds a deal, and the places of all its deals.

    Both count from 1, as on paper. A deal played after the end is in no pulka.
    """
    first = 1
    for number, sizes in enumerate(PULKAS[schedule], start=1):
        places = range(first, first + len(sizes))
        if place in places:
            return number, places
        first = places.stop
    return None
