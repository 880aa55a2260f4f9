"""What each seat is known to have held, and where the cards that nobody has seen may lie.

A card played later was held earlier, and every place in a hand holds some card.
"""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence, Set

from msgspec import Struct


class Holdings:
    """Tricks count from 0, and every card is taken to be in hand from the first of them.

    A game with a stock therefore starts its holdings when the stock is empty.
    """

    def __init__(self, seats: int) -> None:
        # Per seat: (the last trick before which the card was surely held, the card, its proof).
        self._gone: list[list[tuple[int, str, int]]] = [[] for _ in range(seats)]
        # Likewise, for cards that may have gone in a trick that was not recorded.
        self._lost: list[list[tuple[int, str, int]]] = [[] for _ in range(seats)]
        # Per seat: (a card shown and not played since, its proof). A proof is an entry's index.
        self._shown: list[list[tuple[str, int]]] = [[] for _ in range(seats)]

    def show(self, seat: int, cards: Iterable[str], step: int) -> None:
        """The entry at `step` shows `cards` in the seat's hand, all at the same time."""
        known = [card for card, _ in self._shown[seat]]
        for card in cards:
            if card in known:
                known.remove(card)
            else:
                self._shown[seat].append((card, step))

    def play(self, seat: int, card: str, trick: int, step: int) -> None:
        shown = self._shown[seat]
        for place, (known, _) in enumerate(shown):
            if known == card:
                step = shown.pop(place)[1]
                break
        self._gone[seat].append((trick, card, step))

    def play_unseen(self, trick: int) -> None:
        """A trick's cards were not recorded, so any card shown so far may have gone in it."""
        for lost, shown in zip(self._lost, self._shown, strict=True):
            lost.extend((trick, card, step) for card, step in shown)
            shown.clear()

    def before(self, seat: int, trick: int) -> dict[str, int]:
        """The cards surely held as `trick` began, each with the index of the entry proving it."""
        earlier = self._gone[seat] + self._lost[seat]
        held = {card: step for last, card, step in earlier if last >= trick}
        held.update(self._shown[seat])
        return held

    def everyone_before(self, trick: int) -> tuple[tuple[str, ...], ...]:
        """Per seat, the cards surely held as `trick` began, twins listed twice."""
        return tuple(tuple(self._held(seat, trick).elements()) for seat in range(len(self._gone)))

    def _held(self, seat: int, trick: int) -> Counter[str]:
        gone = [card for last, card, _ in self._gone[seat] if last >= trick]
        lost = [card for last, card, _ in self._lost[seat] if last >= trick]
        held = Counter(gone + [card for card, _ in self._shown[seat]])
        # A card that was lost from sight may be the same one that turns up later.
        return held | Counter(lost) if lost else held


class Gap(Struct, frozen=True):
    """A place in a seat's hand that holds one of `cards`, though nobody knows which."""

    seat: int
    cards: Set[str]
    # The trick, not recorded card by card, in which it was played. With none, it is still held.
    until: int | None = None


def can_fill(gaps: Sequence[Set[str]], copies: Mapping[str, int]) -> bool:
    """Whether each gap can have one of its cards, when there are only so many `copies` of each."""
    takers: dict[str, list[int]] = {card: [] for card in copies}

    def fill(gap: int, tried: set[str]) -> bool:
        for card in gaps[gap]:
            if len(takers[card]) < copies[card]:
                takers[card].append(gap)
                return True
        # All its cards are taken, so it needs one from a gap that can do with another.
        for card in gaps[gap]:
            if card not in tried:
                tried.add(card)
                for place, other in enumerate(takers[card]):
                    if fill(other, tried):
                        takers[card][place] = gap
                        return True
        return False

    return all(fill(gap, set()) for gap in range(len(gaps)))
