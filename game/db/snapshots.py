"""Tells what has changed in a row since it was read, so that only that is written."""

from functools import cache
from typing import Any

import msgspec
from django.db.models import Field, JSONField, Model


class Snapshot:
    def __init__(self, row: Model) -> None:
        self.row = row
        self.values = _frozen(row)

    def changes(self) -> dict[str, Any]:
        now = self._latest = _frozen(self.row)
        values, was = vars(self.row), self.values
        return {name: values[name] for name in _columns(self.row.__class__) if now[name] != was[name]}

    def catch_up(self) -> None:
        """Call this once the result of `changes` is committed, to make it the new baseline."""
        self.values = self._latest


def _frozen(row: Model) -> dict[str, Any]:
    """Copies the row's values. JSON is encoded, so that a list or dict changed in place shows as a change."""
    values = vars(row)
    return values | {name: msgspec.json.encode(values[name]) for name in _columns(row.__class__, JSONField)}


@cache
def _columns(model: Any, kind: type[Field] = Field) -> list[str]:
    return [field.attname for field in model._meta.concrete_fields if isinstance(field, kind)]
