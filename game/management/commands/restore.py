from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand, CommandError

from game.upkeep import backups
from game.upkeep.prepare import prepare_site


class Command(BaseCommand):
    help = "Replace the SQLite database with a backup, keeping a copy of what it replaces."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path)
        parser.add_argument("--noinput", "--no-input", "--yes", action="store_true", help="do not ask first")

    def handle(self, *, file: Path, noinput: bool, **options: Any) -> None:
        with backups.checked_copy(Path(file)) as checked:
            if backups.has_data() and not noinput and not _agrees():
                raise CommandError("Nothing was changed. To replace the data without being asked, add --noinput.")
            kept = backups.restore(checked)
        prepare_site()
        self.stdout.write(f"Restored {file}" + (f"\nWhat it replaced is in {kept}" if kept else ""))


def _agrees() -> bool:
    try:
        answer = input(f"This replaces the data in {backups.database_path()}, keeping a copy. Type yes to go on: ")
    except EOFError:
        return False
    return answer.strip().lower() in ("yes", "y")
