import uuid

from django.db import models

from scorekeeper.leagues.models.clubs import Club, Member
from scorekeeper.rules.fields import LONGEST_NAME


class Season(models.Model):
    id = models.UUIDField(primary_key=True, default=uuid.uuid4)
    club = models.ForeignKey(Club, models.CASCADE, related_name="seasons")
    name = models.CharField(max_length=LONGEST_NAME)
    kind = models.CharField(max_length=20)
    starts = models.DateField()
    ends = models.DateField()
    # Blank for the kind's default, which may depend on the size of the table.
    preset = models.CharField(max_length=40, blank=True)
    rules = models.JSONField(default=dict)

    points = models.JSONField(default=dict)
    attendance_points = models.FloatField(default=0)
    best_games = models.PositiveIntegerField(null=True, blank=True)
    min_games = models.PositiveIntegerField(default=0)
    tie_breaks = models.JSONField(default=list)
    table_sizes = models.JSONField(default=list)
    pairs = models.JSONField(default=list)
    by_matches = models.BooleanField(default=False)

    closed = models.BooleanField(default=False)
    # Raised with every change to a result. The standings are stale until a build catches up.
    wanted_version = models.PositiveBigIntegerField(default=0)

    def __str__(self) -> str:
        return self.name


class Penalty(models.Model):
    """League points taken away."""

    id = models.UUIDField(primary_key=True, default=uuid.uuid4)
    season = models.ForeignKey(Season, models.CASCADE, related_name="penalties")
    member = models.ForeignKey(Member, models.RESTRICT, related_name="penalties")
    points = models.FloatField()
    reason = models.TextField()
    created_at = models.DateTimeField(auto_now_add=True)

    def __str__(self) -> str:
        return f"penalty of {self.member_id}"
