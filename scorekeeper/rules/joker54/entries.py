from typing import Annotated, Literal

from msgspec import Meta, field

from scorekeeper.rules import entries as common
from scorekeeper.rules.exact_bids import entries

Role = Literal["high", "low"]


class Joker54Call(entries.Call, frozen=True):
    """How a trick's first joker was played. A second joker is the opposite, and has no call."""

    role: Role = field(name="as")


class Trick(entries.Trick[Joker54Call], frozen=True, tag="trick"):
    """A trick's `cards` in order of play, with its first joker's call; or only its `winner`."""

    calls: Annotated[tuple[Joker54Call, ...], Meta(max_length=2)] | None = None


class Penalty(common.Penalty, frozen=True, tag="penalty"):
    """A fine: 50 for a `revoke`, 10 for leading a joker that is not one's last card."""

    offence: Literal["revoke", "joker_lead"]
