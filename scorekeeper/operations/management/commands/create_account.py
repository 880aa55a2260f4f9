import sys
from getpass import getpass
from typing import Any

from django.core.management import BaseCommand, CommandError, CommandParser

from scorekeeper.leagues.accounts.signing_up import NewAccount, create_account
from scorekeeper.operations.upgrading import prepare_database
from scorekeeper.plumbing.problems import Problem, worded
from scorekeeper.plumbing.wording import plain_book
from scorekeeper.rules.decoding import decode


class Command(BaseCommand):
    help = "Make an account. The password is asked for, or read from standard input."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("username")
        parser.add_argument("--email", default="", help="where reset links go")

    def handle(self, *args: Any, username: str, email: str, **options: Any) -> None:
        password = getpass() if sys.stdin.isatty() else sys.stdin.readline().rstrip("\r\n")
        prepare_database(self.stderr)
        fields = {"username": username, "password": password, "email": email}
        try:
            with worded(plain_book()):
                create_account(decode(fields, NewAccount))
        except Problem as problem:
            raise CommandError(problem.detail) from None
        self.stdout.write(f"Made the account {username}.")
