import uuid
from zoneinfo import ZoneInfo

from django.db import models
from django.db.models.functions import Coalesce, TruncDate

from scorekeeper.games.models import Game
from scorekeeper.leagues.models.nights import Night
from scorekeeper.leagues.models.seasons import Season


class Match(models.Model):
    """A best-of-three match. How it stands follows from its games."""

    id = models.UUIDField(primary_key=True, default=uuid.uuid4)
    season = models.ForeignKey(Season, models.CASCADE, related_name="matches")
    night = models.ForeignKey(Night, models.CASCADE, null=True, blank=True, related_name="matches")
    members = models.JSONField(default=list)
    created_at = models.DateTimeField(auto_now_add=True)

    def __str__(self) -> str:
        return f"match {self.id}"


class Origin(models.TextChoices):
    STARTED = "started"
    ATTACHED = "attached"
    IMPORTED = "imported"


class SeasonGame(models.Model):
    """A game's place in a season."""

    game = models.OneToOneField(Game, models.CASCADE, primary_key=True, related_name="+")
    season = models.ForeignKey(Season, models.CASCADE, related_name="games")
    origin = models.CharField(max_length=10, choices=Origin, default=Origin.STARTED)
    # Members by the log's player ids, which follow their people through swaps of seats.
    members = models.JSONField(default=dict)
    # The ids of substitutes who take their seat's place in the standings from its starter.
    credited = models.JSONField(default=list)
    practice = models.BooleanField(default=False)
    played_on = models.DateField(null=True, blank=True)
    night = models.ForeignKey(Night, models.RESTRICT, null=True, blank=True, related_name="games")
    round = models.PositiveSmallIntegerField(null=True, blank=True)
    table = models.PositiveSmallIntegerField(null=True, blank=True)
    match = models.ForeignKey(Match, models.RESTRICT, null=True, blank=True, related_name="games")
    sheet_row = models.PositiveIntegerField(null=True, blank=True)
    # The date, and each side's player ids and total, as the spreadsheet gave them.
    sheet_entry = models.JSONField(null=True, blank=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["night", "round", "table"], name="one_game_per_table")
        ]

    def __str__(self) -> str:
        return f"game {self.game_id} of season {self.season_id}"

    @staticmethod
    def date_in(zone: ZoneInfo) -> Coalesce:
        """A game's date: its night's, else `played_on`, else the day it began in the club."""
        return Coalesce("night__date", "played_on", TruncDate("game__created_at", tzinfo=zone))
