"""Each version of a row beside the next, entry by entry."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from difflib import SequenceMatcher
from itertools import pairwise, zip_longest

import msgspec

from scorekeeper.scoresheet.history import VersionDocument


@dataclass(frozen=True)
class Pair:
    """An entry and what became of it. One that was added or dropped has an empty half."""

    old: str
    new: str
    changed: bool


@dataclass(frozen=True)
class Correction:
    """From version `number` to the next."""

    number: int
    old: VersionDocument
    new: VersionDocument
    pairs: list[Pair]
    reversible: bool


def corrections_of(versions: Sequence[VersionDocument]) -> list[Correction]:
    """The latest first."""
    return [
        Correction(number, old, new, list(_pairs(old, new)), old.entries != versions[-1].entries)
        for number, (old, new) in enumerate(pairwise(versions), start=1)
    ][::-1]


def _pairs(old: VersionDocument, new: VersionDocument) -> Iterator[Pair]:
    # Entries are compared, as two that differ may be told in the same words.
    before, after = ([msgspec.json.encode(entry) for entry in each.entries] for each in (old, new))
    for change, a, a_end, b, b_end in SequenceMatcher(None, before, after, False).get_opcodes():
        for texts in zip_longest(old.texts[a:a_end], new.texts[b:b_end], fillvalue=""):
            yield Pair(*texts, changed=change != "equal")
