from typing import Any

from django.core.management import BaseCommand

from scorekeeper.leagues.accounts.signing_up import invitation_path, invite
from scorekeeper.leagues.models import Office
from scorekeeper.operations.upgrading import prepare_database
from scorekeeper.plumbing.addresses import operators_link


class Command(BaseCommand):
    help = "Print a link with which one person can make an account, within seven days."

    def handle(self, *args: Any, **options: Any) -> None:
        prepare_database(self.stderr)
        _invitation, secret = invite(None, Office.ORGANISER, None)
        self.stdout.write(operators_link(invitation_path(secret)))
