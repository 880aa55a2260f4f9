"""The standings as last built. All of it can be built again from the games."""

from django.db import models

from scorekeeper.leagues.models.seasons import Season


class Build(models.Model):
    """Apart from the season's row, so that publishing never makes an append wait for a lock."""

    season = models.OneToOneField(Season, models.CASCADE, primary_key=True, related_name="build")
    version = models.PositiveBigIntegerField(default=0)
    built_at = models.DateTimeField(null=True, blank=True)
    # When a worker began the next build. It only saves work: a dead worker's claim runs out.
    claimed_at = models.DateTimeField(null=True, blank=True)
    # By game, why it is not counted.
    uncounted = models.JSONField(default=dict)

    def __str__(self) -> str:
        return f"version {self.version} of {self.season_id}"


class BuiltRow(models.Model):
    """`row` and `record` are the JSON of the Structs of those names in `standings`."""

    season = models.ForeignKey(Season, models.CASCADE, related_name="rows", db_index=False)
    key = models.CharField(max_length=80)
    position = models.PositiveIntegerField()
    row = models.TextField()
    statistics = models.JSONField(default=dict)
    # Last, so that SQLite reads the table without paging through the records.
    record = models.TextField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["season", "key"], name="one_row_per_key")]

    def __str__(self) -> str:
        return self.key
