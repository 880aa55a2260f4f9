import uuid

import msgspec
from django.db import models

from scorekeeper.leagues.models.seasons import Season
from scorekeeper.leagues.seating import Round


class Night(models.Model):
    id = models.UUIDField(primary_key=True, default=uuid.uuid4)
    season = models.ForeignKey(Season, models.CASCADE, related_name="nights")
    date = models.DateField()
    table_size = models.PositiveSmallIntegerField()
    # Those present now. Someone who left early is still in the rounds that had begun.
    members = models.JSONField(default=list)
    pins = models.JSONField(default=list)
    apart = models.JSONField(default=list)
    # Partnerships for this night alone, in a season of fixed pairs.
    pairs = models.JSONField(default=list)
    seed = models.PositiveIntegerField(default=0)
    rounds = models.JSONField(default=list)
    closed = models.BooleanField(default=False)
    # Signed into the tables' links, so that raising it revokes them.
    links_version = models.PositiveIntegerField(default=0)
    created_at = models.DateTimeField(auto_now_add=True)

    def __str__(self) -> str:
        return f"night of {self.date}"

    @property
    def seating(self) -> tuple[Round, ...]:
        return msgspec.convert(self.rounds, tuple[Round, ...])

    @seating.setter
    def seating(self, rounds: tuple[Round, ...]) -> None:
        self.rounds = msgspec.json.decode(msgspec.json.encode(rounds))

    @property
    def attendees(self) -> set[str]:
        return set(self.members).union(
            *(players for each in self.seating for players in (*each.tables, each.byes))
        )
