"""Summaries of change sets, stored as a key and values so that they can be shown in any language."""

from collections.abc import Iterable
from typing import Any

from django.utils import translation
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, ngettext_lazy

from game import languages
from game.i18n.formats import percent
from game.models.world import World, shown_world_name
from game.text import quoted

# Change sets store these keys, so never drop one.
SENTENCES: dict[str, Any] = {
    # Translators: this and the like are lines in the history of a world's edits.
    "added": gettext_lazy("Added “{name}”"),
    "added_both": gettext_lazy("Added “{name}” and “{other}”"),
    "edited": gettext_lazy("Edited “{name}”"),
    "edited_both": gettext_lazy("Edited “{name}” and “{other}”"),
    "edited_items": ngettext_lazy("Edited {count} item", "Edited {count} items"),
    "edited_creatures": ngettext_lazy("Edited {count} creature", "Edited {count} creatures"),
    "edited_stories": ngettext_lazy("Edited {count} story", "Edited {count} stories"),
    "edited_scenes": ngettext_lazy("Edited {count} scene", "Edited {count} scenes"),
    "edited_topics": ngettext_lazy("Edited {count} topic", "Edited {count} topics"),
    "edited_questions": ngettext_lazy("Edited {count} question", "Edited {count} questions"),
    "retired": gettext_lazy("Retired “{name}”"),
    "retired_items": ngettext_lazy("Retired {count} item", "Retired {count} items"),
    "retired_creatures": ngettext_lazy("Retired {count} creature", "Retired {count} creatures"),
    "retired_stories": ngettext_lazy("Retired {count} story", "Retired {count} stories"),
    "retired_scenes": ngettext_lazy("Retired {count} scene", "Retired {count} scenes"),
    "retired_questions": ngettext_lazy("Retired {count} question", "Retired {count} questions"),
    "restored": gettext_lazy("Restored “{name}”"),
    "restored_items": ngettext_lazy("Restored {count} item", "Restored {count} items"),
    "restored_creatures": ngettext_lazy("Restored {count} creature", "Restored {count} creatures"),
    "restored_stories": ngettext_lazy("Restored {count} story", "Restored {count} stories"),
    "restored_scenes": ngettext_lazy("Restored {count} scene", "Restored {count} scenes"),
    "restored_questions": ngettext_lazy("Restored {count} question", "Restored {count} questions"),
    "deleted": gettext_lazy("Deleted “{name}”"),
    "deleted_both": gettext_lazy("Deleted “{name}” and “{other}”"),
    "deleted_items": ngettext_lazy("Deleted {count} item", "Deleted {count} items"),
    "deleted_creatures": ngettext_lazy("Deleted {count} creature", "Deleted {count} creatures"),
    "deleted_stories": ngettext_lazy("Deleted {count} story", "Deleted {count} stories"),
    "deleted_scenes": ngettext_lazy("Deleted {count} scene", "Deleted {count} scenes"),
    "deleted_topics": ngettext_lazy("Deleted {count} topic", "Deleted {count} topics"),
    "deleted_questions": ngettext_lazy("Deleted {count} question", "Deleted {count} questions"),
    "deleted_topic_and_questions": ngettext_lazy(
        "Deleted “{name}” and {count} question", "Deleted “{name}” and {count} questions"
    ),
    "deleted_topics_and_questions": ngettext_lazy(
        "Deleted {count} topic, with its questions ({questions})",
        "Deleted {count} topics, with their questions ({questions})",
    ),
    "withdrew": gettext_lazy("Deleted or retired “{name}”"),
    "withdrew_items": ngettext_lazy("Deleted or retired {count} item", "Deleted or retired {count} items"),
    "withdrew_stories": ngettext_lazy("Deleted or retired {count} story", "Deleted or retired {count} stories"),
    "withdrew_creatures": ngettext_lazy("Deleted or retired {count} creature", "Deleted or retired {count} creatures"),
    # Translators: {change} is a percentage, such as +10%.
    "repriced": gettext_lazy("Changed prices by {change} for “{name}”"),
    "repriced_items": ngettext_lazy(
        "Changed prices by {change} for {count} item", "Changed prices by {change} for {count} items"
    ),
    "switched_on": gettext_lazy("Switched on “{name}”"),
    "switched_off": gettext_lazy("Switched off “{name}”"),
    "changed": gettext_lazy("Changed “{name}”"),
    "changed_topics": ngettext_lazy("Changed {count} topic", "Changed {count} topics"),
    "planned": gettext_lazy("Changed “{name}” in the plan"),
    "planned_topics": ngettext_lazy("Changed {count} topic in the plan", "Changed {count} topics in the plan"),
    "moved": gettext_lazy("Moved “{name}” to “{place}”"),
    "moved_questions": ngettext_lazy("Moved {count} question to “{place}”", "Moved {count} questions to “{place}”"),
    "accepted": gettext_lazy("Accepted “{answer}” for “{question}”"),
    "opened_stories": gettext_lazy("Opened every story in “{world}”"),
    "closed_stories": gettext_lazy("Set the stories in “{world}” to open one by one"),
    "asks": gettext_lazy("Switched questions on in “{world}”"),
    "asks_none": gettext_lazy("Switched questions off in “{world}”"),
    "set_gentle": gettext_lazy("Set “{world}” to Gentle"),
    "set_normal": gettext_lazy("Set “{world}” to Normal"),
    "set_hard": gettext_lazy("Set “{world}” to Hard"),
    "imported_items": gettext_lazy("Imported items from “{file}”"),
    "imported_creatures": gettext_lazy("Imported creatures from “{file}”"),
    "imported_questions": gettext_lazy("Imported questions from “{file}”"),
    "pasted": gettext_lazy("Pasted questions"),
    "sent": gettext_lazy("Sent “{topic}” to {world}"),
    # Translators: {summary} is a whole line, such as "Retired 3 items".
    "in_world": gettext_lazy("{summary} in {world}"),
    # Translators: {summary} is a whole line, such as "Retired 3 items".
    "undid": gettext_lazy("Undid: {summary}"),
    "undid_part": gettext_lazy("Undid part of: {summary}"),
    "undid_the_rest": gettext_lazy("Undid the rest of: {summary}"),
    # Translators: as in "Pasted questions: 3 new, 1 changed".
    "tallied": gettext_lazy("{summary}: {tally}"),
    # Translators: counts the rows of an import, whether they are items, creatures or questions.
    "rows_new": ngettext_lazy("{count} new", "{count} new"),
    # Translators: counts the rows of an import, whether they are items, creatures or questions.
    "rows_changed": ngettext_lazy("{count} changed", "{count} changed"),
    # Translators: counts the rows of an import, whether they are items, creatures or questions.
    "rows_unchanged": ngettext_lazy("{count} unchanged", "{count} unchanged"),
    # Translators: counts the rows of an import, whether they are items, creatures or questions.
    "rows_retired": ngettext_lazy("{count} retired", "{count} retired"),
    # Translators: counts the rows of an import, whether they are items, creatures or questions.
    "rows_deleted": ngettext_lazy("{count} deleted", "{count} deleted"),
    "world_of_a_class": "{world} ({classroom})",
}


class Summary(dict[str, Any]):
    """A key of `SENTENCES` and its figures, as JSON. A `count` chooses the plural."""

    def __init__(self, key: str, /, **figures: Any) -> None:
        super().__init__(key=key, **figures)


def tell(told: Any) -> str:
    """A summary, or one of its values, as text in the active language."""
    match told:
        case {"key": key, **figures}:
            words = {name: tell(figure) for name, figure in figures.items()}
            return SENTENCES[key].format(figures.get("count"), **words)  # a lazy plural takes its number first
        case {"kind": kind, "name": name}:
            return shown_name(kind, name)
        case {"percent": change}:
            return ("-" if change < 0 else "+") + percent(abs(change), None)
        case list():
            return ", ".join(map(tell, told))
    return str(told)


def shown_name(kind: str, name: str) -> str:
    """Translates the name of a row that may be deleted. `kind` is its model, or "generator" for a generated topic."""
    if kind == "world":
        return shown_world_name(name)
    if kind == "generator":
        return _(name)
    return languages.built_in(kind, name) if kind in ("item", "creature", "scene", "story") else name


def named(kind: str, name: str) -> dict[str, str]:
    return {"kind": kind, "name": name}


def world_named(world: World) -> dict[str, Any]:
    name = named("world", world.name)
    return Summary("world_of_a_class", world=name, classroom=world.classroom.name) if world.classroom else name


def excerpt(text: str) -> str:
    """The text as `quoted` gives it, but without the quotation marks, which the sentence supplies."""
    with translation.override(languages.ENGLISH):
        return quoted(text)[1:-1]


def counted(counts: Iterable[tuple[str, int]]) -> list[Summary]:
    """An import's row counts by status. A count of zero retired or deleted rows is left out."""
    return [
        Summary(f"rows_{status}", count=count)
        for status, count in counts
        if count or status not in ("retired", "deleted")
    ]
