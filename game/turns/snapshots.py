"""Tells what has changed in a row since it was read, so that only that is written."""

import pickle
from functools import cache
from typing import Any

from django.db.models import JSONField, Model


class Snapshot:
    def __init__(self, row: Model) -> None:
        self.row = row
        self.values = _frozen(row)

    def changes(self) -> dict[str, Any]:
        now = self._latest = _frozen(self.row)
        return {name: getattr(self.row, name) for name, was in self.values.items() if now[name] != was}

    def catch_up(self) -> None:
        """What `changes` last gave has been committed."""
        self.values = self._latest


def _frozen(row: Model) -> dict[str, Any]:
    """JSON is frozen as bytes: a list or dict that is changed in place would still equal itself."""
    values = vars(row)
    return {name: pickle.dumps(values[name]) if is_json else values[name] for name, is_json in _columns(row.__class__)}


@cache
def _columns(model: Any) -> list[tuple[str, bool]]:
    return [(field.attname, isinstance(field, JSONField)) for field in model._meta.concrete_fields]
