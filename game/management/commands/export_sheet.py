from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand, CommandError

from game.files.writing import FORMATS
from game.library import exporting
from game.management.arguments import add_sheet_arguments, world_called, write_file
from game.media.exporting import TooMuch
from game.models import Question
from game.worlds.sheets.layouts import LAYOUTS


class Command(BaseCommand):
    help = (
        "Write a world's items or creatures, or the questions of its plan, to a file that ends in .xlsx or .csv. "
        "Questions can also go in a .zip, with their pictures and sounds, or in Moodle's .xml."
    )

    def add_arguments(self, parser: ArgumentParser) -> None:
        add_sheet_arguments(parser)

    def handle(self, *, table: str, **options: Any) -> None:
        world, file = world_called(options["world"]), Path(options["file"])
        ending = file.suffix.lower().lstrip(".")
        if ending not in (exporting.FORMATS if table == "questions" else FORMATS):
            raise CommandError("The file's name must end in .xlsx or .csv, or for questions in .zip or .xml.")
        if table == "questions":
            topics = exporting.planned_topics(world.classroom_id)
            questions = Question.objects.filter(topic__in=topics)
            try:
                data = exporting.FORMATS[ending][1](topics)
            except TooMuch as error:
                raise CommandError(str(error)) from error
            count = (questions.filter(retired=False) if ending == "xml" else questions).count()
        else:
            rows = list(LAYOUTS[table].rows(world))
            data, count = FORMATS[ending][1](rows), len(rows) - 1
        write_file(file, data)
        self.stdout.write(f"Wrote {count} {table} to {file}")
