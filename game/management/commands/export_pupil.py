from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management.base import BaseCommand
from django.utils import translation

from game.management.arguments import account_called, write_file
from game.models import AuditEntry
from game.models.audit import COMMAND
from game.privacy.exporting import Export


class Command(BaseCommand):
    help = "Write a zip of all that is stored about one account: a page to read, and CSV files."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("name", help="the account's name")
        parser.add_argument("file", type=Path)

    def handle(self, *, name: str, file: Path, **options: Any) -> None:
        account = account_called(name)
        with translation.override(account.language or settings.SITE_LANGUAGE):
            write_file(file, Export(account).zipped())
        AuditEntry.objects.record(COMMAND, AuditEntry.Action.PUPIL_DATA, [account.pk])
        self.stdout.write(f"Wrote the data of “{account.username}” to {file}")
