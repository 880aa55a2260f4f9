"""What games that may end after a number of hands share. Their one counter is the hands played."""

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from scorekeeper.rules import entries
from scorekeeper.rules.facts import at, say
from scorekeeper.rules.fields import Count
from scorekeeper.rules.form import Group, Number
from scorekeeper.rules.hand import S
from scorekeeper.rules.kind import Kind
from scorekeeper.rules.messages import Message, message
from scorekeeper.rules.paper import Fact, Now, Paper, fact
from scorekeeper.rules.scores import Standing
from scorekeeper.rules.table import R, Table


class Limits(NamedTuple):
    """The number of hands and the total at which a game ends. Either is 0 for none."""

    hands: int
    target: int = 0
    # Whether a tie at the target is played off. One at the hand limit is always shared.
    plays_off: bool = True

    def winners(self, table: Table[Any], totals: Sequence[int], played: int) -> tuple[int, ...]:
        ahead = table.leaders(totals)
        has_won = 0 < self.target <= max(totals) and (len(ahead) == 1 or not self.plays_off)
        return ahead if has_won or 0 < self.hands <= played else ()


class LimitedPaper(Paper[R, S, int]):
    """Its header says how far the game has come, and where it ends."""

    def __init__(self, table: Table[R], limits: Limits) -> None:
        super().__init__(table)
        self.limits = limits

    def headline(self, now: Now[S, int]) -> Iterator[Fact]:
        if hands := self.limits.hands:
            hand = min(now.standing.counters + 1, hands)
            yield fact("hand_of", hand=hand, hands=hands, brief=f"{hand}/{hands}")
        if target := self.limits.target:
            yield fact("playing_to", target=target, brief=message("to", target=target))

    def goal(self, standing: Standing[int]) -> int | None:
        return self.limits.target or None


class CarryOver(entries.CarryOver, frozen=True, tag="carry_over"):
    """The standing of a game begun on paper. First row only."""

    hands_played: Count = 0

    def sentence(self) -> Message:
        if not self.hands_played:
            return super().sentence()
        return message("carry_over_hands", totals=self.totals, hands=self.hands_played)


class CountsHands(Kind[R, S, int]):
    """It lists this module's `CarryOver` among its entries."""

    def opening(self, table: Table[R]) -> int:
        return 0

    def carry_over(self, table: Table[R], entry: entries.CarryOver) -> int:
        assert isinstance(entry, CarryOver)
        return entry.hands_played


def hands_on_paper(limit: int) -> list[Group]:
    """A form's `carried_over`. With no limit, the number of hands does not matter."""
    # Until a total is typed, a required blank would take the keys from the first of them.
    begun = at("carry_over", "totals").answered
    played = Number(
        at=at("carry_over", "hands_played"),
        label=say("hands_played", limit=limit),
        required=begun,
        digits=len(str(limit - 1)),
    )
    return [Group(items=[played])] if limit else []
