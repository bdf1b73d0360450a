from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand, CommandError

from game.files.writing import FORMATS
from game.library import exporting
from game.management.arguments import add_sheet_arguments, world_called, write_file
from game.worlds.sheets.layouts import LAYOUTS


class Command(BaseCommand):
    help = "Write a world's items or creatures, or the questions of its plan, to a file that ends in .xlsx or .csv."

    def add_arguments(self, parser: ArgumentParser) -> None:
        add_sheet_arguments(parser)

    def handle(self, *, table: str, **options: Any) -> None:
        world, file = world_called(options["world"]), Path(options["file"])
        ending = file.suffix.lower().lstrip(".")
        if ending not in FORMATS:
            raise CommandError("The file's name must end in .xlsx or .csv.")
        is_questions = table == "questions"
        rows = list(
            exporting.rows(exporting.planned_topics(world.classroom_id)) if is_questions else LAYOUTS[table].rows(world)
        )
        write_file(file, FORMATS[ending][1](rows))
        self.stdout.write(f"Wrote {len(rows) - 1} {table} to {file}")
