"""What the first fold hands on to the second."""

from msgspec import Struct

from scorekeeper.rules.canasta.pile import PileState
from scorekeeper.rules.canasta.tally import Tally
from scorekeeper.rules.findings import Evidence
from scorekeeper.rules.hand import Summary


class Opening(Struct, frozen=True):
    """What a side opened with. The minimum depends on the score, so it is judged later."""

    seat: int | None
    points: int
    evidence: tuple[Evidence, ...]
    # False while the turn may still add to it or excuse it, and for good once it is excused.
    binding: bool
    # Known only from the result: `points` is all that the side melded, so an upper bound.
    whole_hand: bool = False


class Moment(Struct, frozen=True):
    """Where play stands in a hand that is recorded turn by turn."""

    seat: int
    drew: bool
    pile: PileState


class HandSummary(Summary, frozen=True):
    # Per side.
    tallies: tuple[Tally, ...]
    openings: tuple[Opening | None, ...]
    out: int | None
    concealed: bool
    moment: Moment | None
