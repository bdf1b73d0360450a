"""Arguments that several commands share, and reading and writing the files that they name."""

from argparse import ArgumentParser
from collections.abc import Iterator
from contextlib import contextmanager
from io import BytesIO
from pathlib import Path
from typing import IO

from django.core.management.base import CommandError

from game.files.private import private_opener
from game.media.cleaned import LARGEST_PACKAGE
from game.models import Account, World
from game.worlds.sheets.layouts import LAYOUTS


def add_world_argument(parser: ArgumentParser) -> None:
    parser.add_argument("world", help="the world's slug, as in its web address")


def add_sheet_arguments(parser: ArgumentParser) -> None:
    add_world_argument(parser)
    parser.add_argument("table", choices=[*LAYOUTS, "questions"])
    parser.add_argument("file", type=Path)


def account_called(name: str) -> Account:
    if account := Account.objects.named(name):
        return account
    raise CommandError(f"There is no account called {name!r}. Put quotes round a name with a space in it.")


def world_called(slug: str) -> World:
    if world := World.objects.filter(slug=slug).first():
        return world
    slugs = ", ".join(World.objects.values_list("slug", flat=True)[:20])
    raise CommandError(f"There is no world called {slug!r}. Try one of: {slugs}.")


@contextmanager
def opened(file: Path) -> Iterator[IO[bytes]]:
    try:
        with Path(file).open("rb") as stream:
            yield stream if stream.seekable() else BytesIO(stream.read(LARGEST_PACKAGE + 1))  # a pipe
    except OSError as error:
        raise CommandError(f"Cannot read {file}: {error.strerror}.") from error


def write_file(file: Path, data: bytes) -> None:
    """Writes a file that only this user can read, since an export holds right answers or a child's data."""
    try:
        with open(file, "wb", opener=private_opener) as stream:
            stream.write(data)
    except OSError as error:
        raise CommandError(f"Cannot write {file}: {error.strerror}.") from error
