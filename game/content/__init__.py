"""The built-in worlds, read from the data files beside this one."""

import tomllib
from functools import cache
from pathlib import Path
from typing import Any

from django.db import IntegrityError

from game.models import World
from game.worlds.dumps import TABLES, Dump, load


def read(name: str) -> dict[str, Any]:
    return tomllib.loads((Path(__file__).parent / f"{name}.toml").read_text(encoding="utf-8"))


@cache
def difficulties() -> dict[str, dict[str, int]]:
    return read("difficulties")


def built_in(key: str) -> Dump:
    """The world's own fields, with the rows of the packs that it names."""
    fields = read("worlds")[key]
    if fields.get("crossroads"):
        fields |= difficulties()["normal"]
    packs = [read(name) for name in fields.pop("packs")]
    return fields | {table: [row for pack in packs for row in pack.get(table, [])] for table in TABLES}


def install_built_in_worlds() -> None:
    """Add those that are missing. One that exists is never touched, so edits survive."""
    present = set(World.objects.exclude(built_in="").values_list("built_in", flat=True))
    for key in read("worlds"):
        if key not in present:
            slug = f"{key}-built-in" if World.objects.filter(slug=key).exists() else key
            try:
                load(built_in(key)).save(slug=slug, built_in=key)
            except IntegrityError:
                # Another server that shares the database may have got there first.
                if not World.objects.filter(built_in=key).exists():
                    raise
