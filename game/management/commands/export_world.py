from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand, CommandError

from game.management.arguments import add_world_argument, world_called, write_file
from game.worlds.dumps import InvalidWorld
from game.worlds.world_files.writer import write_world


class Command(BaseCommand):
    help = "Write a whole world to one TOML file, with nothing about any pupil, teacher or class."

    def add_arguments(self, parser: ArgumentParser) -> None:
        add_world_argument(parser)
        parser.add_argument("file", type=Path)

    def handle(self, *, file: Path, **options: Any) -> None:
        world = world_called(options["world"])
        try:
            write_file(file, write_world(world))
        except InvalidWorld as error:
            raise CommandError(str(error)) from error
        self.stdout.write(f"Wrote “{world.name}” to {file}")
