"""What has been said about a game: disputes, their decisions, and players' confirmations."""

from typing import Literal, Self

from msgspec import Struct
from msgspec.structs import replace

from scorekeeper.rules.refusals import Impossible

Verdict = Literal["upheld", "corrected", "ruling"]


class Claim(Struct, frozen=True):
    """A dispute over a row, and how it was decided."""

    id: str
    row: str
    seq: int
    outcome: Verdict | None = None
    decided_seq: int | None = None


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

    def decided(self, dispute: str, outcome: Verdict, seq: int) -> Self:
        claim = self.claim(dispute)
        if claim.outcome:
            raise Impossible("dispute_decided")
        decided = replace(claim, outcome=outcome, decided_seq=seq)
        return replace(self, claims=tuple(decided if c is claim else c for c in self.claims))

    def signed(self, signature: Signature) -> Self:
        others = (each for each in self.signatures if each.player != signature.player)
        return replace(self, signatures=(*others, signature))
