"""Which cards have been seen. One taken up with the pile may be played again: it is no new copy."""

from collections.abc import Iterable

from scorekeeper.rules.cards import Pack


class Sightings:
    def __init__(self, pack: Pack, seats: int) -> None:
        self._pack = pack
        self._seen: dict[str, int] = {}
        self._taken: list[list[str]] = [[] for _ in range(seats)]

    def turn_up(self, cards: Iterable[str]) -> None:
        self._pack.count(cards, self._seen)

    def play(self, seat: int, cards: Iterable[str]) -> None:
        taken = self._taken[seat]
        for card in cards:
            if card in taken:
                taken.remove(card)
            else:
                self._pack.count((card,), self._seen)

    def glimpse(self, card: str) -> None:
        """A card that nobody follows may come round again, so it is checked but not kept."""
        self._pack.count((card,), {card: self._seen.get(card, 0)})

    def take(self, seat: int, cards: Iterable[str]) -> None:
        self._taken[seat].extend(cards)

    def unseen(self, cards: Iterable[str]) -> dict[str, int]:
        """How many copies of each of these cards nobody has seen yet."""
        return {card: self._pack.copies[card] - self._seen[card] for card in cards}
