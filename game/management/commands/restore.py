from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand, CommandError

from game.upkeep import backups, erasing, expiry
from game.upkeep.prepare import database_errors_explained, prepare_site


class Command(BaseCommand):
    help = "Replace the database with a backup, keeping a copy of what it replaces."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path, help="a path, or the name of one of the site's own backups")
        parser.add_argument("--noinput", "--no-input", "--yes", action="store_true", help="do not ask first")

    def handle(self, *, file: Path, noinput: bool, **options: Any) -> None:
        file = _find(Path(file))
        with database_errors_explained(), backups.checked_copy(file) as checked:
            if backups.has_data() and not noinput and not _agrees():
                raise CommandError("Nothing was changed. To replace the data without being asked, add --noinput.")
            kept = backups.restore(checked)
        erasing.erase_replaced()
        prepare_site()
        self.stdout.write(f"Restored {file}" + (f"\nWhat it replaced is in {kept}" if kept else ""))


def _find(file: Path) -> Path:
    """A bare name is looked for in the working folder, and then among the site's backups."""
    if file.exists() or len(file.parts) > 1:
        return file
    folder = backups.backups_folder()
    if not (folder / file).exists():
        names = "".join(f"\n  {copy.name}" for copy in sorted(expiry.copies(), reverse=True))
        raise CommandError(f"There is no {file} here or in {folder}." + (f" The backups are:{names}" if names else ""))
    return folder / file


def _agrees() -> bool:
    try:
        answer = input(f"This replaces the data in {backups.database_path()}, keeping a copy. Type yes to go on: ")
    except EOFError:
        return False
    return answer.strip().lower() in ("yes", "y")
