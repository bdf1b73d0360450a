from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand

from game.upkeep import backups
from game.upkeep.prepare import database_errors_explained


class Command(BaseCommand):
    help = "Write a checked copy of the database to FILE. It is safe during play."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path)

    def handle(self, *, file: Path, **options: Any) -> None:
        with database_errors_explained():
            backups.back_up(Path(file))
        self.stdout.write(f"Backed up to {file}")
