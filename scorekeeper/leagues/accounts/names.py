"""Usernames. Phones capitalise at will, so case never tells two accounts apart."""

from django.contrib.auth.models import User


def username_key(username: str) -> str:
    return User.normalize_username(username.strip()).casefold()


def display_name(account: User) -> str:
    """The username as its owner spelled it."""
    return account.first_name or account.username


def account_named(username: str) -> User | None:
    return User.objects.filter(username=username_key(username), is_active=True).first()
