"""Arguments that several commands share."""

from argparse import ArgumentParser, ArgumentTypeError
from collections.abc import Callable
from pathlib import Path

from django.core.management.base import CommandError

from game.models import World
from game.worlds.sheets.layouts import LAYOUTS


def whole_number(low: int, high: int) -> Callable[[str], int]:
    def parse(text: str) -> int:
        if not text.isdecimal() or not low <= int(text) <= high:
            raise ArgumentTypeError(f"must be a whole number from {low} to {high}")
        return int(text)

    return parse


def add_world_argument(parser: ArgumentParser) -> None:
    parser.add_argument("world", help="the world's slug, as in its web address")


def add_sheet_arguments(parser: ArgumentParser) -> None:
    add_world_argument(parser)
    parser.add_argument("table", choices=[*LAYOUTS, "questions"])
    parser.add_argument("file", type=Path)


def world_called(slug: str) -> World:
    if world := World.objects.filter(slug=slug).first():
        return world
    slugs = ", ".join(World.objects.values_list("slug", flat=True)[:20])
    raise CommandError(f"There is no world called {slug!r}. Try one of: {slugs}.")
