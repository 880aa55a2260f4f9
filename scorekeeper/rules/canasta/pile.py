"""The discard pile, and who may take it."""

from msgspec import Struct

from scorekeeper.rules.canasta.cards import BLACK_THREES, RED_THREES, WILDS
from scorekeeper.rules.canasta.faults import Fault
from scorekeeper.rules.canasta.meld import Meld
from scorekeeper.rules.canasta.options import Rules
from scorekeeper.rules.cards import rank_of
from scorekeeper.rules.findings import Evidence

_SURPRISE_CARDS = 3
_BLOCKING = WILDS | BLACK_THREES


class PileState(Struct, frozen=True):
    top: str | None
    size: int
    blocked: bool
    # For everyone. It is also frozen for a side that has not opened.
    frozen: bool


class Pile:
    def __init__(self, rules: Rules, upcards: tuple[str, ...]) -> None:
        self._strict = rules.strict_pile
        self._freezing = RED_THREES | (_BLOCKING if rules.black_three == "freezes" else WILDS)
        self._unseen = _SURPRISE_CARDS if rules.surprise else 0
        # Bottom first.
        self.cards: list[str] = []
        self._top_step = 0
        self._frozen_by: Evidence | None = None
        for card in upcards:
            self.add(card, 0)

    @property
    def size(self) -> int:
        return len(self.cards) + self._unseen

    def add(self, card: str, step: int) -> None:
        self.cards.append(card)
        self._top_step = step
        if self._frozen_by is None and card in self._freezing:
            self._frozen_by = Evidence(step, card)

    def clear(self) -> None:
        self.cards, self._unseen, self._frozen_by = [], 0, None

    def state(self) -> PileState:
        top = self.cards[-1] if self.cards else None
        frozen = self._strict or self._frozen_by is not None
        return PileState(top, self.size, top in _BLOCKING, frozen)

    def objection(
        self, using: tuple[str, ...], joined: Meld, *, opened: bool, in_hand: int
    ) -> Fault | None:
        """The first rule against taking it. `joined` is the top card's meld, as it lay before."""
        top = self.cards[-1]
        if top in _BLOCKING:
            return "pile_blocked", None
        naturals = sum(rank_of(card) == rank_of(top) for card in using)
        if naturals < 2:
            if freeze := self._freeze(opened):
                return "pile_frozen", freeze
            if not joined.cards and not (naturals and len(using) > 1):
                return "pile_not_usable", "no_meld"
        if self._strict and joined.is_complete:
            return "pile_not_usable", "joins_canasta"
        if in_hand == self.size == 1:
            return "pile_not_usable", "pile_of_one"
        return None

    def evidence(self, fault: Fault) -> tuple[Evidence, ...]:
        """The top card, and the card that froze the pile if that is the objection."""
        top = Evidence(self._top_step, self.cards[-1])
        return (top, self._frozen_by) if self._frozen_by and fault[1] == "card" else (top,)

    def _freeze(self, opened: bool) -> str | None:
        if self._frozen_by:
            return "card"
        if self._strict:
            return "always"
        return None if opened else "not_opened"
