from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand

from game.upkeep import backups


class Command(BaseCommand):
    help = "Write a consistent copy of the SQLite database to FILE. It is safe during play."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path)

    def handle(self, *, file: Path, **options: Any) -> None:
        backups.back_up(Path(file))
        self.stdout.write(f"Backed up to {file}")
