"""Puts the built-in worlds together from `game/content`, and installs them."""

from collections.abc import Iterable

from django.db import IntegrityError, transaction

from game.content import difficulties, read
from game.models import PlanEntry, Topic, World
from game.questions.generators import GENERATORS
from game.worlds.dumps import TABLES, Dump, load

FIRST_WORLD = "quest"  # the one that comes with topics


def built_in(key: str) -> Dump:
    """The world's own fields, with the rows of the packs that it names."""
    fields = read("worlds")[key]
    if fields.get("crossroads"):
        fields |= difficulties()["normal"]
    rows = _rows_of([*fields.pop("packs"), *fields.pop("story_packs", ())])
    return fields | rows


def story_rows() -> Dump:
    """What The Quest has besides its first story."""
    return _rows_of(read("worlds")[FIRST_WORLD]["story_packs"])


def _rows_of(pack_names: Iterable[str]) -> Dump:
    packs = [read(name) for name in pack_names]
    return {table: [row for pack in packs for row in pack.get(table, [])] for table in TABLES}


def install_built_in_worlds() -> None:
    """Add those that are missing. One that exists is never touched, so edits survive."""
    _install_generated_topics()
    present = set(World.objects.exclude(built_in="").values_list("built_in", flat=True))
    for key in read("worlds"):
        if key not in present:
            slug = f"{key}-built-in" if World.objects.filter(slug=key).exists() else key
            try:
                _install(key, slug)
            except IntegrityError:
                # Another server that shares the database may have got there first.
                if not World.objects.filter(built_in=key).exists():
                    raise


@transaction.atomic
def _install(key: str, slug: str) -> None:
    draft = load(built_in(key))
    draft.save(slug=slug, built_in=key)
    if draft.plan and not PlanEntry.objects.of(None).exists():
        PlanEntry.objects.bulk_create(first_plan(None))


def first_plan(class_id: int | None) -> list[PlanEntry]:
    """Unsaved entries for the maths topics that come with The Quest."""
    topics = Topic.objects.filter(generator__in=[row["generator"] for row in read(FIRST_WORLD)["topics"]])
    return [
        PlanEntry(classroom_id=class_id, topic=each, highest_level=each.level_count, provisional=True)
        for each in topics
    ]


def _install_generated_topics() -> None:
    present = set(Topic.objects.generated().values_list("generator", flat=True))
    if missing := [Topic(name=each.name, generator=key) for key, each in GENERATORS.items() if key not in present]:
        Topic.objects.bulk_create(missing, ignore_conflicts=True)
