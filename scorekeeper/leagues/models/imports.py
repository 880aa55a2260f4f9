import uuid

from django.contrib.auth.models import User
from django.db import models

from scorekeeper.leagues.models.seasons import Season


class ImportStatus(models.TextChoices):
    READING = "reading"
    STORING = "storing"
    # It cannot be completed, and is removing the games that it had stored.
    UNDOING = "undoing"
    DONE = "done"
    FAILED = "failed"


class Import(models.Model):
    """A spreadsheet on its way into a season. Any process can take it up where it stands."""

    UNFINISHED = (ImportStatus.READING, ImportStatus.STORING, ImportStatus.UNDOING)

    id = models.UUIDField(primary_key=True, default=uuid.uuid4)
    season = models.ForeignKey(Season, models.CASCADE, related_name="imports")
    account = models.ForeignKey(User, models.SET_NULL, null=True, blank=True, related_name="+")
    language = models.CharField(max_length=8)
    dry_run = models.BooleanField(default=False)
    choices = models.JSONField(default=dict)
    status = models.CharField(max_length=10, choices=ImportStatus, db_index=True)
    stored = models.PositiveIntegerField(default=0)
    total = models.PositiveIntegerField(default=0)
    report = models.JSONField(default=dict)
    error = models.JSONField(default=dict)
    created_at = models.DateTimeField(auto_now_add=True)
    touched_at = models.DateTimeField(auto_now_add=True)

    def __str__(self) -> str:
        return f"import {self.id}"


class ImportContent(models.Model):
    """The file, and once it is read the games to store. Deleted when the import ends."""

    job = models.OneToOneField(Import, models.CASCADE, primary_key=True, related_name="+")
    data = models.BinaryField()

    def __str__(self) -> str:
        return f"content of import {self.job_id}"
