"""The hash chain, and the salted digests that stand in it for names and notes."""

import hashlib
import secrets
from typing import Annotated, Self

from msgspec import Meta, Struct, structs

from scorekeeper.rules.entries import Event
from scorekeeper.rules.events import Digest, Rename, Start, Substitute
from scorekeeper.rules.fields import Positive

NO_HASH = "0" * 64

Uuid = Annotated[str, Meta(pattern="^[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}$", max_length=36)]
DigestOrEmpty = Annotated[str, Meta(pattern="^([0-9a-f]{64})?$", max_length=64)]
Time = Annotated[str, Meta(pattern=r"^[0-9]{4}-[0-9-]{5}T[0-9:]{8}\.[0-9]{6}Z$", max_length=27)]


def sha256(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()


class Head(Struct, frozen=True):
    """The last event of a log. Its `seq` and `hash` are a receipt."""

    id: str
    seq: int
    hash: str


class Record(Struct, frozen=True, forbid_unknown_fields=True):
    """An event exactly as it is stored and exported."""

    seq: Positive
    id: Uuid
    actor: Uuid
    actor_name: DigestOrEmpty
    at: Time
    note: DigestOrEmpty
    payload: str
    hash: Digest = NO_HASH

    @property
    def head(self) -> Head:
        return Head(self.id, self.seq, self.hash)

    def hash_after(self, previous: str, game: str) -> str:
        """Only the payload, which is last, could hold a line feed, so no fields run together."""
        fields = (self.id, self.actor, self.actor_name, self.at, self.note, self.payload)
        return sha256("\n".join((previous, game, str(self.seq), *fields)))

    def chained(self, previous: str, game: str) -> Self:
        return structs.replace(self, hash=self.hash_after(previous, game))


class Sealed(Struct, frozen=True, forbid_unknown_fields=True):
    """A name or note with its salt. Without both, its digest tells nothing."""

    salt: Annotated[str, Meta(pattern="^[0-9a-f]{32}$", max_length=32)]
    text: str

    @property
    def digest(self) -> str:
        return sha256(self.salt + self.text)


def seal(text: str) -> Sealed:
    return Sealed(secrets.token_hex(16), text)


def names_in(event: Event) -> tuple[str, ...]:
    """The digests of the players' names in a stored event."""
    if isinstance(event, Start):
        return tuple(player.name for player in event.players)
    return (event.name,) if isinstance(event, Rename | Substitute) else ()
