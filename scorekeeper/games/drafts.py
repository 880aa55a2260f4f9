"""Chains new events onto a head, sealing their names and notes, without storing anything."""

from collections.abc import Mapping
from uuid import UUID

from django.utils import timezone
from msgspec import structs

from scorekeeper.games.access import Actor
from scorekeeper.games.folds import Folded
from scorekeeper.games.log import Addition
from scorekeeper.rules.codec import encode
from scorekeeper.rules.entries import Event
from scorekeeper.rules.events import Rename, Substitute
from scorekeeper.rules.game import GameState
from scorekeeper.scoresheet.chain import NO_HASH, Head, Record, Sealed, seal

_NO_HEAD = Head("", 0, NO_HASH)


class Draft:
    def __init__(
        self, game_id: UUID, actor: Actor, names: Mapping[str, str], head: Head = _NO_HEAD
    ) -> None:
        self._game_id = game_id
        self._actor = actor
        self._head = head
        self._names = dict(names)
        self._at = timezone.now().strftime("%Y-%m-%dT%H:%M:%S.%fZ")
        self._records: list[Record] = []
        self._new_names: dict[str, Sealed] = {}
        self._new_notes: dict[str, Sealed] = {}

    def seal_name(self, name: str) -> str:
        self._names[digest := _keep(name, self._new_names)] = name
        return digest

    def add(self, event_id: str, event: Event, note: str = "") -> Event:
        """Returns the event as it is stored, with a digest in place of any name."""
        if isinstance(event, Rename | Substitute):
            event = structs.replace(event, name=self.seal_name(event.name))
        record = Record(
            seq=self._head.seq + 1,
            id=event_id,
            actor=self._actor.id,
            actor_name=self._actor_name(),
            at=self._at,
            note=_keep(note, self._new_notes) if note else "",
            payload=encode(event),
        ).chained(self._head.hash, str(self._game_id))
        self._records.append(record)
        self._head = record.head
        return event

    def leading_to(self, state: GameState) -> Addition:
        folded = Folded(self._game_id, self._head, state, self._names)
        return Addition(self._records, self._new_names, self._new_notes, folded)

    def _actor_name(self) -> str:
        """An actor's name is sealed once, not with every event."""
        name = self._actor.name
        if not name:
            return ""
        known = next((digest for digest, text in self._names.items() if text == name), None)
        return known or self.seal_name(name)


def _keep(text: str, texts: dict[str, Sealed]) -> str:
    sealed = seal(text)
    texts[sealed.digest] = sealed
    return sealed.digest
