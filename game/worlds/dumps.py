"""A world as plain data: its numbers and content, with no ids, runs or history.

The built-in worlds, copies, previews and files all come through `load`, so each is checked in the same way.
"""

import secrets
from collections.abc import Iterable
from difflib import get_close_matches
from typing import Any, NamedTuple, TypeVar

from django.core.exceptions import ValidationError
from django.core.validators import MaxLengthValidator
from django.db import models, transaction
from django.utils.text import slugify
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from game.models import Classroom, Content, Creature, Item, Question, Scene, Topic, World
from game.models.question import packed
from game.models.world import shown_world_name
from game.rules.catalogue import Catalogue
from game.text import fold, has_unprintable, is_far_too_long, quoted, too_long_fault
from game.worlds.changes import MODELS, MOST_ROWS, too_many

Dump = dict[str, Any]  # the world's fields, and a list of rows for each table
R = TypeVar("R", World, Item, Creature, Scene, Topic, Question)
Named = dict[str, Any]  # the rows that other rows may refer to, by key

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
ANSWERS = ("right", "wrong")  # stored one to a line, and may be given as a list
TYPES: dict[type, type] = {models.IntegerField: int, models.BooleanField: bool}  # any other field holds text
WRONG_TYPE = {
    int: gettext_noop("This is the wrong kind of value. Write a whole number, with no quotation marks."),
    bool: gettext_noop("This is the wrong kind of value. Write true or false, with no quotation marks."),
    str: gettext_noop("This is the wrong kind of value. Write text, in quotation marks."),
}
SITE_SPECIFIC = {"id", "world", "slug", "classroom", "visible"}
FIELDS: dict[type, dict[str, Any]] = {
    model: {f.name: f for f in model._meta.concrete_fields if f.editable and f.name not in SITE_SPECIFIC}
    for model in MODELS.values()
}


class InvalidWorld(Exception):
    """The message gives the place and the cause."""


class Draft(NamedTuple):
    """A validated world that is not in the database. Call either `catalogue`, to play it, or `save`, but not both."""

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
            creature.drop = creature.drop  # reassigning copies the item's new id to `drop_id`
        for question in self.questions:
            question.topic = question.topic
        return Catalogue(*self)

    @transaction.atomic
    def save(self, **place: Any) -> World:
        """`place` has the slug, and any other fields that depend on this site, such as the class."""
        for name, value in place.items():
            setattr(self.world, name, value)
        self.world.save()
        for table, model in TABLES.items():
            for entry in getattr(self, table):
                entry.world_id = self.world.pk
            model.objects.bulk_create(getattr(self, table))
        return self.world

    def save_with_unique_name(self, classroom: Classroom | None) -> World:
        """Saves it in the class, or as a public world, with a new slug and a name that is not in use there."""
        slug = _new_slug(slugify(self.world.name) or "world")
        return self.save(slug=slug, name=free_name(self.world.name, classroom), classroom=classroom)


def dump(world: World, *unsaved: Content) -> Dump:
    """Each entry in `unsaved` replaces the stored entry with its id, or else is added."""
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
    return load(dump(source)).save(slug=slug_of_copy(source), name=name or source.name, classroom=classroom)


def slug_of_copy(source: World) -> str:
    return _new_slug(source.built_in or source.slug.rsplit("-", 1)[0])


def free_name(name: str, classroom: Classroom | None) -> str:
    """`name`, with a number added if a world of the class (or a public world, with no class) already has it."""
    taken = set(World.objects.filter(classroom=classroom).values_list("name", flat=True))
    shown = set(map(shown_world_name, taken))  # a German “Die Quest” would look just like the built-in one
    names = [name, *(f"{name[:55]} {ordinal}" for ordinal in range(2, len(taken) + 2))]
    return next(each for each in names if each not in taken and shown_world_name(each) not in shown)


def _new_slug(stem: str) -> str:
    return f"{stem[:40]}-{secrets.token_hex(4)}"


def _table(model: type[R], table: str, data: Dump, named: Named) -> list[R]:
    rows = data.get(table, [])
    if not isinstance(rows, list) or not all(isinstance(row, dict) for row in rows):
        raise InvalidWorld(_("“{table}” must be a list of rows.").format(table=table))
    if len(rows) > MOST_ROWS.get(model, len(rows)):
        raise InvalidWorld(too_many(model))
    entries: dict[Any, R] = {}
    title = str(model._meta.verbose_name_plural)
    for number, row in enumerate(rows, 1):
        called = row.get("name", row.get("text"))
        name = quoted(called if isinstance(called, str) else "?")
        # Translators: {table} is the title of a list, such as "items".
        place = _("Row {number} of {table}, {name}").format(number=number, table=title, name=name)
        entry: Any = _checked(model, row, place, named)
        if entries.setdefault((fold(row.get("topic", "")), entry.key), entry) is not entry:
            raise InvalidWorld(_("{place}: This name is listed twice.").format(place=place))
    return list(entries.values())


def _checked(model: type[R], values: dict[str, Any], place: str, named: Named) -> R:
    def fault(field: str, cause: str) -> InvalidWorld:
        return InvalidWorld(_("{place}, {field}: {cause}").format(place=place, field=field, cause=cause))

    fields: dict[str, Any] = FIELDS[model]
    row = model()
    for name in values:
        if name not in fields:
            shown = name if name.isidentifier() and len(name) <= 60 else quoted(name)
            raise fault(shown, _no_such_field(name, [*fields, *TABLES] if model is World else fields))
    try:
        for name, value in values.items():
            if value is not None:
                typed = _typed(fields[name], value)
                setattr(row, name, _referred(name, typed, named) if name in REFERENCES else typed)
        if isinstance(row, Content):
            row.normalise()  # first, since it can lengthen a text or leave it empty
        for name, field in fields.items():
            if _needs_checking(field, values.get(name)):
                _validate(field, getattr(row, field.attname))
    except ValidationError as error:
        raise fault(name, error.messages[0]) from error
    for name, cause in row.field_errors().items():
        raise fault(name, cause)
    return row


def _no_such_field(name: str, known: Iterable[str]) -> str:
    hints = [_("Did you mean “{name}”?").format(name=each) for each in get_close_matches(name[:60].lower(), known, 1)]
    return " ".join([_("There is no such field."), *hints])


def _typed(field: Any, value: Any) -> Any:
    """Checks the value's type strictly, because Django would convert 1.5 to 1, and 7 to "7"."""
    if field.name in ANSWERS and isinstance(value, list) and all(isinstance(each, str) for each in value):
        value = packed(value)
    wanted = TYPES.get(type(field), str)
    if type(value) is not wanted:
        raise ValidationError(_(WRONG_TYPE[wanted]))
    if isinstance(value, str) and field.max_length and is_far_too_long(value, field.max_length):
        raise ValidationError(too_long_fault(value))
    # TOML reads the \f of \frac as a form feed. Check now, because tidying would turn that into a line break.
    if isinstance(value, str) and has_unprintable(value):
        raise ValidationError(_("{text} has a control character in it. Type it again.").format(text=quoted(value)))
    return value


def _referred(field: str, name: str, named: Named) -> Content:
    if fold(name) not in named:
        raise ValidationError(_(NOT_FOUND[field]))
    return named[fold(name)]


def _needs_checking(field: Any, given: Any) -> bool:
    if given is None:
        return not field.blank and not field.has_default()
    return field.name not in REFERENCES


def _validate(field: Any, value: Any) -> None:
    if field.max_length:
        MaxLengthValidator(field.max_length)(value)  # first, since other messages repeat the value
    if value and field.choices and value not in (allowed := dict(field.choices)):
        cause = _("{text} is not one of these: {choices}.")
        raise ValidationError(cause.format(text=quoted(value), choices=", ".join(allowed)))
    field.clean(value, None)
