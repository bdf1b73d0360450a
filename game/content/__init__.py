"""The built-in worlds, read from the data files beside this one."""

import tomllib
from pathlib import Path
from typing import Any

from django.db import IntegrityError, transaction

from game.models import Creature, Item, Scene, World


def read(name: str) -> dict[str, Any]:
    return tomllib.loads((Path(__file__).parent / f"{name}.toml").read_text(encoding="utf-8"))


def install_built_in_worlds() -> None:
    """Add those that are missing. One that exists is never touched, so edits survive."""
    present = set(World.objects.exclude(built_in="").values_list("built_in", flat=True))
    for key, fields in read("worlds").items():
        if key not in present:
            try:
                _install(key, fields)
            except IntegrityError:
                # Another server that shares the database may have got there first.
                if not World.objects.filter(built_in=key).exists():
                    raise


@transaction.atomic
def _install(key: str, fields: dict[str, Any]) -> None:
    packs = [read(name) for name in fields.pop("packs")]
    slug = f"{key}-built-in" if World.objects.filter(slug=key).exists() else key
    world = World.objects.create(slug=slug, built_in=key, **fields)

    def rows(table: str) -> list[dict[str, Any]]:
        return [{**row, "world": world} for pack in packs for row in pack.get(table, [])]

    items = {item.name: item for item in Item.objects.bulk_create(Item(**row) for row in rows("items"))}
    Creature.objects.bulk_create(
        Creature(**{**row, "drop": items[row["drop"]] if "drop" in row else None}) for row in rows("creatures")
    )
    Scene.objects.bulk_create(Scene(**row) for row in rows("scenes"))
