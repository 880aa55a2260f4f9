from typing import Any

from django.core.management import BaseCommand, CommandError, CommandParser

from scorekeeper.leagues.accounts.logging_in import account_named, reset_path
from scorekeeper.plumbing.addresses import operators_link


class Command(BaseCommand):
    help = "Print a link with which an account's owner can choose a new password, within a day."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("username")

    def handle(self, *args: Any, username: str, **options: Any) -> None:
        account = account_named(username)
        if account is None:
            raise CommandError(f"There is no account called {username}.")
        self.stdout.write(operators_link(reset_path(account)))
