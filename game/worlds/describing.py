"""Old and new values, in a teacher's words."""

from collections.abc import Mapping
from functools import partial
from typing import Any, NamedTuple

from django.db.models import Model
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop, pgettext

from game import languages
from game.models import Change, PlanEntry, Question, Topic
from game.models.summaries import shown_name
from game.questions.attachments import with_pictures_described
from game.worlds.changes import MODELS

Names = Mapping[str, Mapping[int, str]]  # of the rows that a foreign key may refer to, by the key and then by id

# For each foreign key: the kind of row that it refers to, and the text to show if that row is deleted.
REFERENCES = {
    "drop_id": ("item", gettext_noop("a deleted item")),
    "story_id": ("story", gettext_noop("a deleted story")),
    "topic_id": ("topic", gettext_noop("a deleted topic")),
}
UNSHOWN: dict[type, set[str]] = {Topic: {"owner_id"}, PlanEntry: {"classroom_id", "topic_id", "provisional"}}


class Difference(NamedTuple):
    label: str
    old: str | None  # None for a new row
    new: str

    def __str__(self) -> str:
        return f"{self.label} {self.new}" if self.old is None else f"{self.label} {self.old} → {self.new}"


def label_of(model: type[Model], name: str) -> str:
    return str(getattr(model._meta.get_field(name), "verbose_name", name))


def describe(
    model: type[Model], before: dict[str, Any] | None, after: dict[str, Any], names: Names
) -> list[Difference]:
    after = {name: value for name, value in after.items() if name not in UNSHOWN.get(model, ())}
    shown = partial(_shown, model, names)
    if before is None:
        filled = {name: value for name, value in after.items() if value or name == "price"}
        return [Difference(label_of(model, n), None, shown(n, v)) for n, v in filled.items() if n != "name"]
    return [Difference(label_of(model, n), shown(n, before[n]), shown(n, v)) for n, v in after.items()]


def what_changed(change: Change, names: Names) -> str:
    if change.after is None:
        return pgettext("what became of a row", "deleted")
    differences = ", ".join(map(str, describe(MODELS[change.model], change.before, change.after, names)))
    return differences if change.before else _("added: {values}").format(values=differences)


def _shown(model: type[Model], names: Names, name: str, value: Any) -> str:
    if value in (None, "", []):
        return pgettext("a field’s value", "blank")
    if isinstance(value, bool):
        return _("yes") if value else _("no")
    if name in REFERENCES:
        kind, gone = REFERENCES[name]
        return shown_name(kind, names[name][value]) if value in names.get(name, ()) else _(gone)
    if name in ("name", "description", "opening", "ending"):
        return shown_name(model.__name__.lower(), value)
    # English keeps a key that is a word which commands print.
    if languages.current() != languages.ENGLISH or model is PlanEntry:
        value = dict(getattr(model._meta.get_field(name), "flatchoices", ())).get(value, value)
    if model is Question and name in ("picture", "sound"):
        return f"{value[:6]}….{value[-3:]}"
    return with_pictures_described("\n".join(value) if isinstance(value, list) else str(value)).replace("\n", " | ")
