"""ORM queries that are compiled once, because building a query's SQL costs several times as much as running it.

This relies on the internals of Django's SQL compiler, so use it only for turns, polls and the start of a run.
"""

from collections.abc import Callable, Sequence
from datetime import UTC, date, datetime
from typing import Any, Generic, TypeVar

import msgspec
from django.db import DEFAULT_DB_ALIAS, connection
from django.db.models import JSONField, QuerySet
from django.db.models.base import ModelState

T = TypeVar("T")
Value = int | str | date


class Prepared(Generic[T]):
    """`build` takes ids, keys and dates. It may filter, annotate and use `values_list`, but not `select_related`."""

    def __init__(self, build: Callable[..., QuerySet[Any, T]]) -> None:
        self._build = build
        self._compiled: _Compiled | None = None

    def all(self, *values: Value) -> list[T]:
        if self._compiled is None:
            self._compiled = _Compiled(self._build, values)
        return self._compiled.fetch(values)

    def first(self, *values: Value) -> T | None:
        return next(iter(self.all(*values)), None)


class _Compiled:
    def __init__(self, build: Callable[..., QuerySet[Any, Any]], values: Sequence[Value]) -> None:
        stand_ins = [_stand_in(value, place) for place, value in enumerate(values)]
        query = build(*stand_ins).query
        self.compiler = query.get_compiler(DEFAULT_DB_ALIAS)
        sql, parameters = self.compiler.as_sql()
        places = {_as_parameter(each): place for place, each in enumerate(stand_ins)}
        # Constants are inlined, because SQLite plans a query again whenever a parameter might suit a partial index.
        literal = connection.schema_editor().quote_value
        # Parameters are named, because on SQLite Django searches the SQL for each plain %s, doubling the time.
        sql = sql.replace("%%", "%%%%")  # the sign for a remainder is formatted once here, and again by the cursor
        self.sql = sql % tuple(f"%(p{places[each]})s" if each in places else literal(each) for each in parameters)
        columns = [column for column, *_ in self.compiler.select]
        self.converters = {
            at: ([_from_json] if isinstance(column.output_field, JSONField) else converters, column)
            for at, (converters, column) in self.compiler.get_converters(columns).items()
        }
        self.model: Any = None if query.values_select or not query.default_cols else query.model
        self.names = [*(field.attname for field in query.get_meta().concrete_fields), *query.annotation_select]

    def fetch(self, values: Sequence[Value]) -> list[Any]:
        with connection.cursor() as cursor:
            cursor.execute(self.sql, {f"p{place}": _as_parameter(value) for place, value in enumerate(values)})
            rows = cursor.fetchall()
        converted = self.compiler.apply_converters(rows, self.converters) if self.converters else rows
        return list(map(self._instance if self.model else tuple, converted))

    def _instance(self, row: Sequence[Any]) -> Any:
        """Builds a model instance as unpickling does, skipping `__init__`, which is slow to set each field."""
        instance, state = self.model.__new__(self.model), ModelState()
        state.adding, state.db = False, DEFAULT_DB_ALIAS
        vars(instance).update(zip(self.names, row, strict=True), _state=state)
        return instance


def _from_json(text: str | None, *context: Any) -> Any:
    return None if text is None else msgspec.json.decode(text)


def _stand_in(value: Value, place: int) -> Value:
    """A value of the same type that occurs nowhere else in the query, so that its parameter can be found."""
    number = 1_391_046_285 + place
    if isinstance(value, datetime):
        return datetime.fromtimestamp(number, UTC)
    return date.fromordinal(1 + place) if isinstance(value, date) else type(value)(number)


def _as_parameter(value: Value) -> Any:
    if not isinstance(value, date):
        return value
    ops = connection.ops
    return ops.adapt_datetimefield_value(value) if isinstance(value, datetime) else ops.adapt_datefield_value(value)
