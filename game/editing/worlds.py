"""A world as plain data: its numbers and content, with no ids, runs or history.

The built-in worlds, copies and previews all come through `load`, so each is checked in the same way.
"""

import secrets
from typing import Any, NamedTuple, TypeVar

from django.core.exceptions import ValidationError
from django.db import transaction
from django.utils.translation import gettext as _

from game.models import Classroom, Creature, Entry, Item, Scene, World
from game.rules.catalogue import Catalogue
from game.text import fold

Dump = dict[str, Any]  # the world's fields, and a list of rows for each table
R = TypeVar("R", World, Item, Creature, Scene)

TABLES: dict[str, type[Entry]] = {"items": Item, "creatures": Creature, "scenes": Scene}
OF_THIS_SITE = {"id", "world", "slug", "classroom", "visible"}
FIELDS: dict[type, dict[str, Any]] = {
    model: {f.name: f for f in model._meta.concrete_fields if f.editable and f.name not in OF_THIS_SITE}
    for model in (World, Item, Creature, Scene)
}


class InvalidWorld(Exception):
    """The message gives the place and the cause."""


class Draft(NamedTuple):
    """A checked world that is not in the database. It is either played or saved."""

    world: World
    items: list[Item]
    creatures: list[Creature]
    scenes: list[Scene]

    def catalogue(self) -> Catalogue:
        for number, entry in enumerate([*self.items, *self.creatures, *self.scenes], 1):
            entry.pk = number  # the rules look things up by id
        for creature in self.creatures:
            creature.drop = creature.drop  # which takes the item's new id
        return Catalogue(*self)

    @transaction.atomic
    def save(self, **place: Any) -> World:
        """`place` is its slug, and any other field that only this site can give it."""
        for name, value in place.items():
            setattr(self.world, name, value)
        self.world.save()
        for table, model in TABLES.items():
            for entry in getattr(self, table):
                entry.world_id = self.world.pk
            model.objects.bulk_create(getattr(self, table))
        return self.world


def dump(world: World, *unsaved: Entry) -> Dump:
    """Each unsaved entry takes the place of the stored one, or else is added."""
    tables = {}
    for table, model in TABLES.items():
        stored = {entry.pk: entry for entry in model.objects.filter(world_id=world.pk)}
        tables[table] = stored | {entry.pk: entry for entry in unsaved if isinstance(entry, model)}
    item_names = {pk: item.name for pk, item in tables["items"].items()}

    def values(row: World | Entry) -> dict[str, Any]:
        found = {name: getattr(row, field.attname) for name, field in FIELDS[type(row)].items()}
        found["drop"] = item_names.get(found.get("drop"))
        return {name: value for name, value in found.items() if value is not None}

    return values(world) | {table: list(map(values, entries.values())) for table, entries in tables.items()}


def load(data: Dump) -> Draft:
    """Whatever is left out takes its default. Raises InvalidWorld. It makes no query."""
    world = _checked(World, {name: value for name, value in data.items() if name not in TABLES}, _("The world"), {})
    items = _table(Item, "items", data, {})
    creatures = _table(Creature, "creatures", data, {item.key: item for item in items})
    return Draft(world, items, creatures, _table(Scene, "scenes", data, {}))


def copy_world(source: World, classroom: Classroom | None, name: str = "") -> World:
    slug = f"{(source.built_in or source.slug.rsplit('-', 1)[0])[:40]}-{secrets.token_hex(4)}"
    return load(dump(source)).save(slug=slug, name=name or source.name, classroom=classroom)


def _table(model: type[R], table: str, data: Dump, items: dict[str, Item]) -> list[R]:
    rows = data.get(table, [])
    if not isinstance(rows, list) or not all(isinstance(row, dict) for row in rows):
        raise InvalidWorld(_("“{table}” must be a list of rows.").format(table=table))
    entries: dict[str, R] = {}
    for number, row in enumerate(rows, 1):
        place = _("Row {number} of {table}, “{name}”").format(number=number, table=table, name=row.get("name", ""))
        entry = _checked(model, row, place, items)
        if entries.setdefault(fold(entry.name), entry) is not entry:
            raise InvalidWorld(f"{place}: {_('This name is listed twice.')}")
    return list(entries.values())


def _checked(model: type[R], values: dict[str, Any], place: str, items: dict[str, Item]) -> R:
    fields, row = FIELDS[model], model()
    errors = {name: _("There is no such field.") for name in values if name not in fields}
    for name, field in fields.items():
        default = getattr(row, field.attname)
        value = values.get(name, default)
        if type(value) is type(default) and value == default and (field.blank or field.has_default()):
            continue
        try:
            setattr(row, name, _dropped(value, items) if name == "drop" else _exactly(field, value))
        except ValidationError as error:
            errors[name] = error.messages[0]
    for name, cause in (errors or row.field_errors()).items():
        raise InvalidWorld(f"{place}, {name}: {cause}")
    if isinstance(row, Entry):
        row.normalise()
    return row


def _dropped(name: Any, items: dict[str, Item]) -> Item:
    if fold(str(name)) not in items:
        raise ValidationError(_("A drop must be an item in this world."))
    return items[fold(str(name))]


def _exactly(field: Any, value: Any) -> Any:
    """Django would take 1.5 for 1, and 7 for "7"."""
    clean = field.clean(value, None)
    if type(clean) is not type(value):
        raise ValidationError(_("This is the wrong kind of value."))
    return clean
