"""Secrets are shown once. Only their SHA-256 digests are kept."""

import uuid

from django.contrib.auth.models import User
from django.db import models

from scorekeeper.leagues.models.clubs import Club, Office


class AccountToken(models.Model):
    digest = models.CharField(max_length=64, primary_key=True)
    account = models.ForeignKey(User, models.CASCADE, related_name="tokens")
    created_at = models.DateTimeField(auto_now_add=True)

    def __str__(self) -> str:
        return f"token of account {self.account_id}"


class Invitation(models.Model):
    """Good for one use. Without a club it is the operator's, and only lets someone sign up."""

    id = models.UUIDField(primary_key=True, default=uuid.uuid4)
    digest = models.CharField(max_length=64, unique=True)
    club = models.ForeignKey(
        Club, models.CASCADE, null=True, blank=True, related_name="invitations"
    )
    role = models.CharField(max_length=10, choices=Office)
    invited_by = models.ForeignKey(User, models.CASCADE, null=True, blank=True, related_name="+")
    expires_at = models.DateTimeField()

    def __str__(self) -> str:
        return f"invitation {self.id}"
