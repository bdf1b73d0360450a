from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand, CommandError

from game.library import editing
from game.library.world_topics import add_topics
from game.management.arguments import opened
from game.media.storing import Uploader
from game.worlds.changes import Conflict
from game.worlds.dumps import TABLES, InvalidWorld
from game.worlds.world_files.unpacking import unpack_world


class Command(BaseCommand):
    help = "Make a new public world from a file that export_world wrote, and print its slug last."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path)

    def handle(self, *, file: Path, **options: Any) -> None:
        try:
            with opened(file) as stream:
                (draft, encoding, _links), _text = unpack_world(stream, Uploader(None, None))
            self.stderr.write(f"Read as {encoding}.", style_func=str)
            with editing.locked():
                world = draft.save_with_unique_name(None)
                add_topics(draft, world, None, None)
        except (InvalidWorld, Conflict) as error:
            raise CommandError(f"Nothing was imported. {error}") from error
        counts = ", ".join(f"{table} {len(getattr(draft, table))}" for table in TABLES)
        self.stdout.write(f"Imported “{world.name}”: {counts}.")
        if draft.plan:
            self.stdout.write("Its topics are in the site's plan, which every public world that asks questions shares.")
        self.stdout.write(f"Everybody on this site can play it, at {world.get_absolute_url()}")
        self.stdout.write(world.slug)
