import uuid
from zoneinfo import ZoneInfo

from django.contrib.auth.models import User
from django.db import models
from django.utils.translation import gettext_lazy as _

from scorekeeper.rules.fields import LONGEST_NAME


class Club(models.Model):
    id = models.UUIDField(primary_key=True, default=uuid.uuid4)
    name = models.CharField(max_length=LONGEST_NAME)
    time_zone = models.CharField(max_length=64)
    # Anyone who has the address of a season's standings may read them.
    public = models.BooleanField(default=False)
    created_at = models.DateTimeField(auto_now_add=True)

    def __str__(self) -> str:
        return self.name

    @property
    def zone(self) -> ZoneInfo:
        return ZoneInfo(self.time_zone)


class Office(models.TextChoices):
    ORGANISER = "organiser", _("organiser")
    REFEREE = "referee", _("referee")


class Official(models.Model):
    """An account that helps to run a club."""

    id = models.UUIDField(primary_key=True, default=uuid.uuid4)
    club = models.ForeignKey(Club, models.CASCADE, related_name="officials", db_index=False)
    account = models.ForeignKey(User, models.CASCADE, related_name="offices")
    role = models.CharField(max_length=10, choices=Office)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["club", "account"], name="one_office_each")]

    def __str__(self) -> str:
        return f"{self.role} of {self.club_id}"


class MemberQuerySet(models.QuerySet["Member"]):
    def current(self) -> "MemberQuerySet":
        return self.filter(merged_into=None)


class Member(models.Model):
    """Someone who plays. A guest takes a place at the table, but no row in the standings."""

    id = models.UUIDField(primary_key=True, default=uuid.uuid4)
    club = models.ForeignKey(Club, models.CASCADE, related_name="members")
    name = models.CharField(max_length=LONGEST_NAME)
    guest = models.BooleanField(default=False)
    # The club's spreadsheet may go on using these.
    former_names = models.JSONField(default=list)
    # A merged member is kept, because closed seasons still name them.
    merged_into = models.ForeignKey("self", models.CASCADE, null=True, blank=True, related_name="+")

    objects = MemberQuerySet.as_manager()

    def __str__(self) -> str:
        return self.name
