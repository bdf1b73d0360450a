"""A world as plain data: its numbers and content, with no ids, runs or history.

A dump may also hold topics and questions, as a file does. They belong to no world, so `Draft.save` leaves them out.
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

from game.models import Cached, Classroom, Content, Creature, Item, PlanEntry, Question, Scene, Story, Topic, World
from game.models.plan import ASKED, LATER, NOW, REVISIT
from game.models.question import LISTS
from game.models.topic import SETTINGS, distinct_names
from game.models.world import shown_world_name
from game.rules.catalogue import Catalogue, deck_of
from game.text import fold, has_unprintable, is_far_too_long, quoted, too_long_fault

Dump = dict[str, Any]  # the world's fields, and a list of rows for each table
R = TypeVar("R", World, Item, Creature, Scene, Story, Topic, Question)
Named = dict[str, dict[str, Any]]  # the rows that other rows may refer to, by table and key

OWN_TABLES: dict[str, type[Content]] = {"stories": Story, "items": Item, "creatures": Creature, "scenes": Scene}
TABLES: dict[str, type[Cached]] = {**OWN_TABLES, "topics": Topic, "questions": Question}
# Fields that hold another row's name, with the table that it is in.
REFERENCES = {"drop": "items", "story": "stories", "topic": "topics"}
NOT_FOUND = {
    "drop": gettext_noop("A drop must be an item in this world."),
    "story": gettext_noop("This must be one of the world’s own stories."),
    "topic": gettext_noop("This must be one of the world’s own topics, and not a generated one."),
}
TYPES: dict[type, type] = {models.IntegerField: int, models.BooleanField: bool}  # any other field holds text
WRONG_TYPE = {
    int: gettext_noop("This is the wrong kind of value. Write a whole number, with no quotation marks."),
    bool: gettext_noop("This is the wrong kind of value. Write true or false, with no quotation marks."),
    str: gettext_noop("This is the wrong kind of value. Write text, in quotation marks."),
}
SITE_SPECIFIC = {"id", "world", "slug", "classroom", "visible", "owner", "folder"}
FIELDS: dict[type, dict[str, Any]] = {
    model: {f.name: f for f in model._meta.concrete_fields if f.editable and f.name not in SITE_SPECIFIC}
    for model in list[Any]([World, *TABLES.values()])
}
# A topic's row also gives its place in the plan. “retired” is not yet, and with neither switch the topic is now.
FIELDS[Topic] |= {name: PlanEntry._meta.get_field(name) for name in ("lowest_level", "highest_level")}
FIELDS[Topic] |= {name: models.BooleanField(name=name, default=False) for name in ("retired", "revisit")}


class InvalidWorld(Exception):
    """The message gives the place and the cause."""


class Draft(NamedTuple):
    """A validated world that is not in the database. Call either `catalogue`, to play it, or `save`, but not both."""

    world: World
    stories: list[Story]
    items: list[Item]
    creatures: list[Creature]
    scenes: list[Scene]
    plan: list[PlanEntry]
    questions: list[Question]

    def catalogue(self) -> Catalogue:
        entries = [*self.items, *self.creatures, *self.scenes, *self.topics, *self.questions, *self.stories]
        for number, entry in enumerate(entries, 1):
            entry.pk = number  # the rules look things up by id
        for creature in self.creatures:
            creature.drop = creature.drop  # reassigning copies the item's new id to `drop_id`
        for each in (*self.creatures, *self.scenes):
            each.story = each.story
        questions = self.questions_by_topic()
        asked = (each for each in self.plan if each.state in ASKED)
        sources = [each.source(deck_of(each.topic, questions[each.topic.key])) for each in asked]
        return Catalogue(self.world, self.items, self.creatures, self.scenes, self.stories, sources)

    @property
    def topics(self) -> list[Topic]:
        return [each.topic for each in self.plan]

    def questions_by_topic(self) -> dict[str, list[Question]]:
        """By the topic's key."""
        grouped: dict[str, list[Question]] = {topic.key: [] for topic in self.topics}
        for question in self.questions:
            grouped[question.topic.key].append(question)
        return grouped

    @transaction.atomic
    def save(self, **place: Any) -> World:
        """`place` has the slug, and any other fields that depend on this site, such as the class."""
        for name, value in place.items():
            setattr(self.world, name, value)
        self.world.save()
        for table, model in OWN_TABLES.items():
            for entry in getattr(self, table):
                entry.world_id = self.world.pk
            model.objects.bulk_create(getattr(self, table))
        return self.world

    def save_with_unique_name(self, classroom: Classroom | None) -> World:
        """Saves it in the class, or as a public world, with a new slug and a name that is not in use there."""
        slug = _new_slug(slugify(self.world.name) or "world")
        return self.save(slug=slug, name=free_name(self.world.name, classroom), classroom=classroom)


def dump(world: World, *unsaved: Content) -> Dump:
    """With no questions. Each entry in `unsaved` replaces the stored entry with its id, or else is added."""
    tables = {}
    for table, model in OWN_TABLES.items():
        stored = {entry.pk: entry for entry in model.objects.filter(world_id=world.pk)}
        tables[table] = stored | {entry.pk: entry for entry in unsaved if isinstance(entry, model)}
    names = {table: {pk: row.name for pk, row in tables[table].items()} for table in ("items", "stories")}
    return _values(world, {}) | {
        table: [_values(row, names) for row in rows.values()] for table, rows in tables.items()
    }


def dump_for_study(world: World, *unsaved: Content) -> Dump:
    """A bot answers any question equally well, so one generated topic stands in for the plan."""
    asks = world.asks_questions and PlanEntry.objects.of(world.classroom_id).asked().exists()
    return dump(world, *unsaved) | {"topics": [{"name": "times", "generator": "times"}] if asks else []}


def dump_of_plan(world: World) -> Dump:
    """The topics and questions of the world's plan, if it asks them."""
    entries = list(PlanEntry.objects.of(world.classroom_id).planned()) if world.asks_questions else []
    names = distinct_names(entry.topic for entry in entries)
    topics = [
        {name: getattr(entry.topic, name) for name in ("generator", *SETTINGS)}
        | {"name": names[entry.topic_id], "lowest_level": entry.lowest_level, "highest_level": entry.highest_level}
        | {"retired": entry.state_today == LATER, "revisit": entry.state_today == REVISIT}
        for entry in entries
    ]
    return {
        "topics": topics,
        "questions": [_values(each, {"topics": names}) for each in Question.objects.filter(topic__in=list(names))],
    }


def _values(row: World | Cached, names: dict[str, dict[int, str]]) -> dict[str, Any]:
    """`names` has those of the rows that this one may refer to, by table and id."""
    found = {name: getattr(row, field.attname) for name, field in FIELDS[type(row)].items()}
    found |= {field: names[table].get(found[field]) for field, table in REFERENCES.items() if field in found}
    return {name: value for name, value in found.items() if value is not None}


def load(data: Dump) -> Draft:
    """Whatever is left out takes its default. Raises InvalidWorld. It makes no query."""
    world = _checked(World, {name: value for name, value in data.items() if name not in TABLES}, _("The world"), {})
    named: Named = {}
    stories, items = _table(Story, "stories", data, named), _table(Item, "items", data, named)
    creatures, scenes = _table(Creature, "creatures", data, named), _table(Scene, "scenes", data, named)
    topics, questions = _table(Topic, "topics", data, named), _table(Question, "questions", data, named)
    plan = list(map(_place_of, topics))
    if "asks_questions" not in data:
        world.asks_questions = any(each.state in ASKED for each in plan)
    return Draft(world, stories, items, creatures, scenes, plan, questions)


def _place_of(topic: Topic) -> PlanEntry:
    """`_checked` leaves the row's other values on the topic."""
    given = vars(topic)
    state = LATER if given.get("retired") else REVISIT if given.get("revisit") else NOW
    return PlanEntry(
        topic=topic, state=state, **{name: given.get(name, 1) for name in ("lowest_level", "highest_level")}
    )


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
    named[table] = {key: entry for (_topic, key), entry in entries.items()}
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
        if isinstance(row, Cached):
            row.normalise()  # first, since it can lengthen a text or leave it empty
        for name, field in fields.items():
            if _needs_checking(field, values.get(name)):
                _validate(field, getattr(row, field.get_attname()))
    except ValidationError as error:
        raise fault(name, error.messages[0]) from error
    for name, cause in (_place_of(row) if isinstance(row, Topic) else row).field_errors().items():
        raise fault(name, cause)
    return row


def _no_such_field(name: str, known: Iterable[str]) -> str:
    hints = [_("Did you mean “{name}”?").format(name=each) for each in get_close_matches(name[:60].lower(), known, 1)]
    return " ".join([_("There is no such field."), *hints])


def _typed(field: Any, value: Any) -> Any:
    """Checks the value's type strictly, because Django would convert 1.5 to 1, and 7 to "7"."""
    if field.name in LISTS and isinstance(value, list) and all(isinstance(each, str) for each in value):
        return [_typed(field, each) for each in value]  # one text will do too, with an answer to a line
    wanted = TYPES.get(type(field), str)
    if type(value) is not wanted:
        raise ValidationError(_(WRONG_TYPE[wanted]))
    if isinstance(value, str) and field.max_length and is_far_too_long(value, field.max_length):
        raise ValidationError(too_long_fault(value))
    # TOML reads the \f of \frac as a form feed. Check now, because tidying would turn that into a line break.
    if isinstance(value, str) and has_unprintable(value):
        raise ValidationError(_("{text} has a control character in it. Type it again.").format(text=quoted(value)))
    return value


def _referred(field: str, name: str, named: Named) -> Cached:
    rows = named[REFERENCES[field]]
    if fold(name) not in rows:
        raise ValidationError(_(NOT_FOUND[field]))
    return rows[fold(name)]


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
