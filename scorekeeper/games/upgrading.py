"""Brings a database up to this release."""

from django.core.management import call_command
from django.core.management.base import OutputWrapper


def prepare_database(out: OutputWrapper) -> None:
    call_command("migrate", verbosity=0, skip_checks=True)
    call_command("refold", outdated=True, stdout=out)
