"""Old and new values, in a teacher's words."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from django.db.models import Model
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

GONE = {"drop_id": gettext_noop("a deleted item"), "topic_id": gettext_noop("a deleted topic")}


class Difference(NamedTuple):
    label: str
    old: str | None  # None for a new row
    new: str

    def __str__(self) -> str:
        return f"{self.label} {self.new}" if self.old is None else f"{self.label} {self.old} → {self.new}"


def label_of(model: type[Model], name: str) -> str:
    return str(getattr(model._meta.get_field(name), "verbose_name", name))


def describe(
    model: type[Model], before: dict[str, Any] | None, after: dict[str, Any], names: Mapping[int, str]
) -> list[Difference]:
    """`names` are those of the items or topics that this kind of row refers to."""
    after = {name: value for name, value in after.items() if name != "lineage"}

    def shown(name: str, value: Any) -> str:
        if value is None or value == "":
            return "blank"
        if isinstance(value, bool):
            return "yes" if value else "no"
        return names.get(value, _(GONE[name])) if name in GONE else str(value).replace("\n", " | ")

    if before is None:
        filled = {name: value for name, value in after.items() if value or name == "price"}
        return [Difference(label_of(model, n), None, shown(n, v)) for n, v in filled.items() if n != "name"]
    return [Difference(label_of(model, n), shown(n, before[n]), shown(n, v)) for n, v in after.items()]
