"""Puts the built-in worlds together from `game/content`, and installs them."""

from django.db import IntegrityError

from game.content import difficulties, read
from game.models import World
from game.worlds.dumps import TABLES, Dump, load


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
