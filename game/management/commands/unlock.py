from argparse import ArgumentParser
from typing import Any

from django.core.management.base import BaseCommand, CommandError

from game.accounts import lockouts
from game.management.arguments import account_called
from game.web import limits


class Command(BaseCommand):
    help = "Let accounts that are locked out try to log in again. The game can be running."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("names", nargs="*", metavar="NAME", help="an account's name")
        parser.add_argument("--all", action="store_true", help="lift every lockout, and every block on class codes")

    def handle(self, *, names: list[str], **options: Any) -> None:
        if bool(names) == options["all"]:
            raise CommandError("Give either the names of accounts, or --all.")
        if options["all"]:
            lockouts.lift_all()
            limits.lift_code_blocks()
            self.stdout.write("Every lockout, and every block on class codes, is lifted.")
            return
        lockouts.lift([account_called(name).username for name in names])
        self.stdout.write(f"{', '.join(names)} can try to log in again.")
