"""A world as plain data: its numbers and content, with no ids, runs or history.

The built-in worlds, copies and previews all come through `load`, so each is checked in the same way.
"""

import secrets
from typing import Any, NamedTuple, TypeVar

from django.core.exceptions import ValidationError
from django.db import transaction
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from game.editing.changes import MODELS, MOST_ROWS, too_many
from game.models import Classroom, Content, Creature, Item, Question, Scene, Topic, World
from game.rules.catalogue import Catalogue
from game.text import fold, quoted

Dump = dict[str, Any]  # the world's fields, and a list of rows for each table
R = TypeVar("R", World, Item, Creature, Scene, Topic, Question)
Named = dict[str, Any]  # the rows that another may refer to, by their keys

TABLES: dict[str, type[Content]] = {
    "items": Item,
    "creatures": Creature,
    "scenes": Scene,
    "topics": Topic,
    "questions": Question,
}
# Fields that hold another row's name, with the table that it is in.
REFERENCES = {"drop": "items", "topic": "topics"}
NOT_FOUND = {
    "drop": gettext_noop("A drop must be an item in this world."),
    "topic": gettext_noop("This must be one of the world’s own topics, and not a generated one."),
}
OF_THIS_SITE = {"id", "world", "slug", "classroom", "visible"}
FIELDS: dict[type, dict[str, Any]] = {
    model: {f.name: f for f in model._meta.concrete_fields if f.editable and f.name not in OF_THIS_SITE}
    for model in MODELS.values()
}


class InvalidWorld(Exception):
    """The message gives the place and the cause."""


class Draft(NamedTuple):
    """A checked world that is not in the database. It is either played or saved."""

    world: World
    items: list[Item]
    creatures: list[Creature]
    scenes: list[Scene]
    topics: list[Topic]
    questions: list[Question]

    def catalogue(self) -> Catalogue:
        for number, entry in enumerate([*self.items, *self.creatures, *self.scenes, *self.topics, *self.questions], 1):
            entry.pk = number  # the rules look things up by id
        for creature in self.creatures:
            creature.drop = creature.drop  # which takes the item's new id
        for question in self.questions:
            question.topic = question.topic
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


def dump(world: World, *unsaved: Content) -> Dump:
    """Each unsaved entry takes the place of the stored one, or else is added."""
    tables = {}
    for table, model in TABLES.items():
        stored = {entry.pk: entry for entry in model.objects.filter(world_id=world.pk)}
        tables[table] = stored | {entry.pk: entry for entry in unsaved if isinstance(entry, model)}
    names = {field: {pk: row.name for pk, row in tables[table].items()} for field, table in REFERENCES.items()}

    def values(row: World | Content) -> dict[str, Any]:
        found = {name: getattr(row, field.attname) for name, field in FIELDS[type(row)].items()}
        found |= {field: names[field].get(found.get(field)) for field in REFERENCES}
        return {name: value for name, value in found.items() if value is not None}

    return values(world) | {table: list(map(values, entries.values())) for table, entries in tables.items()}


def load(data: Dump) -> Draft:
    """Whatever is left out takes its default. Raises InvalidWorld. It makes no query."""
    world = _checked(World, {name: value for name, value in data.items() if name not in TABLES}, _("The world"), {})
    items = _table(Item, "items", data, {})
    creatures = _table(Creature, "creatures", data, {item.key: item for item in items})
    topics = _table(Topic, "topics", data, {})
    questions = _table(Question, "questions", data, {topic.key: topic for topic in topics})
    return Draft(world, items, creatures, _table(Scene, "scenes", data, {}), topics, questions)


def copy_world(source: World, classroom: Classroom | None, name: str = "") -> World:
    slug = f"{(source.built_in or source.slug.rsplit('-', 1)[0])[:40]}-{secrets.token_hex(4)}"
    return load(dump(source)).save(slug=slug, name=name or source.name, classroom=classroom)


def _table(model: type[R], table: str, data: Dump, named: Named) -> list[R]:
    rows = data.get(table, [])
    if not isinstance(rows, list) or not all(isinstance(row, dict) for row in rows):
        raise InvalidWorld(_("“{table}” must be a list of rows.").format(table=table))
    if len(rows) > MOST_ROWS.get(model, len(rows)):
        raise InvalidWorld(too_many(model))
    entries: dict[Any, R] = {}
    title = str(model._meta.verbose_name_plural)
    for number, row in enumerate(rows, 1):
        name = quoted(str(row.get("name", row.get("text", ""))))
        # Translators: {table} is the title of a list, such as "items".
        place = _("Row {number} of {table}, {name}").format(number=number, table=title, name=name)
        entry: Any = _checked(model, row, place, named)
        if entries.setdefault((fold(row.get("topic", "")), entry.key), entry) is not entry:
            raise InvalidWorld(_("{place}: This name is listed twice.").format(place=place))
    return list(entries.values())


def _checked(model: type[R], values: dict[str, Any], place: str, named: Named) -> R:
    fields, row = FIELDS[model], model()
    errors = {name: _("There is no such field.") for name in values if name not in fields}
    for name, field in fields.items():
        default = getattr(row, field.attname)
        value = values.get(name, default)
        if type(value) is type(default) and value == default and (field.blank or field.has_default()):
            continue
        try:
            setattr(row, name, _referred(name, value, named) if name in REFERENCES else _exactly(field, value))
        except ValidationError as error:
            errors[name] = error.messages[0]
    if isinstance(row, Content):
        row.normalise()
    for name, cause in (errors or row.field_errors()).items():
        raise InvalidWorld(_("{place}, {field}: {cause}").format(place=place, field=name, cause=cause))
    return row


def _referred(field: str, name: Any, named: Named) -> Content:
    if not isinstance(name, str) or fold(name) not in named:
        raise ValidationError(_(NOT_FOUND[field]))
    return named[fold(name)]


def _exactly(field: Any, value: Any) -> Any:
    """Django would take 1.5 for 1, and 7 for "7"."""
    clean = field.clean(value, None)
    if type(clean) is not type(value):
        raise ValidationError(_("This is the wrong kind of value."))
    return clean
