"""A finding says where play broke the rules. It never changes a score."""

from collections import Counter
from collections.abc import Iterator, Sequence

from msgspec import Struct

from scorekeeper.rules.messages import Values


class Evidence(Struct, frozen=True):
    """A place in a hand: the index of an entry (the deal is 0), and perhaps one of its cards."""

    step: int
    card: str | None = None


class Finding(Struct, frozen=True):
    code: str
    seat: int | None
    values: Values
    evidence: tuple[Evidence, ...] = ()


def finding(code: str, seat: int | None, /, *evidence: Evidence, **values: object) -> Finding:
    return Finding(code, seat, values, evidence)


def added(old: Sequence[Finding], new: Sequence[Finding]) -> Iterator[Finding]:
    """Those of a row's `new` findings that raise the count of their code and seat."""
    known = Counter((found.code, found.seat) for found in old)
    by_evidence: dict[tuple[Evidence, ...], list[Finding]] = {}
    for found in old:
        by_evidence.setdefault(found.evidence, []).append(found)
    # Hindsight can put a new finding ahead of an old one, so the old ones are matched first.
    for found in sorted(new, key=lambda found: found not in by_evidence.get(found.evidence, ())):
        known[found.code, found.seat] -= 1
        if known[found.code, found.seat] < 0:
            yield found
