"""What has been said about a game: disputes, their decisions, and players' confirmations."""

from typing import Literal, Self

from msgspec import Struct
from msgspec.structs import replace

from scorekeeper.rules.entries import Entry, Ruling
from scorekeeper.rules.refusals import Impossible
from scorekeeper.rules.rows import Row

Verdict = Literal["upheld", "corrected", "ruling"]


class Reversal(Struct, frozen=True):
    """A decision that no longer stands, and the revision that took it back."""

    outcome: Verdict
    decided_seq: int
    seq: int


class Claim(Struct, frozen=True):
    """A dispute over a row, and how it stands now."""

    id: str
    row: str
    seq: int
    outcome: Verdict | None = None
    decided_seq: int | None = None
    # The row of the ruling that decides it, or that did until it was taken back.
    ruling: str | None = None
    # What the row held when it was contested. It is noted at the row's first revision since.
    contested: tuple[Entry, ...] | None = None
    # The latest.
    reversal: Reversal | None = None

    def revised(self, row: Row, entries: tuple[Entry, ...], seq: int) -> Self:
        """The dispute once its row, or its ruling's, holds `entries` instead."""
        if row.id == self.ruling:
            rules = bool(entries) and isinstance(entries[0], Ruling)
            if self.outcome is None and rules:
                return replace(self, outcome="ruling", decided_seq=seq)
            return self if rules else self._reopened(seq)
        if self.contested is None:
            return replace(self, contested=row.entries)
        undone = self.outcome == "corrected" and row.entries != entries == self.contested
        return self._reopened(seq) if undone else self

    def _reopened(self, seq: int) -> Self:
        if self.outcome is None or self.decided_seq is None:
            return self
        reversal = Reversal(self.outcome, self.decided_seq, seq)
        return replace(self, outcome=None, decided_seq=None, reversal=reversal)


class Signature(Struct, frozen=True):
    """A player's latest confirmation, and the head that it saw."""

    player: str
    seq: int
    seen_seq: int


class Minutes(Struct, frozen=True):
    claims: tuple[Claim, ...] = ()
    signatures: tuple[Signature, ...] = ()

    @property
    def contested_rows(self) -> set[str]:
        return {claim.row for claim in self.claims if claim.outcome is None}

    def claim(self, dispute: str) -> Claim:
        for claim in self.claims:
            if claim.id == dispute:
                return claim
        raise Impossible("unknown_dispute")

    def disputed(self, claim: Claim) -> Self:
        return replace(self, claims=(*self.claims, claim))

    def decided(self, dispute: str, outcome: Verdict, seq: int, ruling: str | None = None) -> Self:
        claim = self.claim(dispute)
        if claim.outcome:
            raise Impossible("dispute_decided")
        decided = replace(claim, outcome=outcome, decided_seq=seq, ruling=ruling)
        return replace(self, claims=tuple(decided if c is claim else c for c in self.claims))

    def revised(self, row: Row, entries: tuple[Entry, ...], seq: int) -> Self:
        """Taking back the correction or ruling that decided a dispute opens it again."""
        claims = (
            claim.revised(row, entries, seq) if row.id in (claim.row, claim.ruling) else claim
            for claim in self.claims
        )
        return replace(self, claims=tuple(claims))

    def signed(self, signature: Signature) -> Self:
        others = (each for each in self.signatures if each.player != signature.player)
        return replace(self, signatures=(*others, signature))
