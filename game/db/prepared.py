"""ORM queries whose SQL is built once, because building it costs several times as much as running it.

Use it only for turns, polls and the start of a run. It converts times, and the JSON of whole rows, as the ORM does. Any
other value comes as the database gives it, so on SQLite an `Exists` is 0 or 1.
"""

from collections.abc import Callable, Sequence
from contextlib import suppress
from datetime import UTC, date, datetime
from itertools import count
from typing import Any, Generic, TypeVar
from weakref import WeakKeyDictionary

import msgspec
from django.db import DEFAULT_DB_ALIAS, connection
from django.db.models import DateField, DateTimeField, JSONField, QuerySet

T = TypeVar("T")
Value = int | str | date

_DAY: Any = DateField()
_MOMENT: Any = DateTimeField()
POSTGRESQL_TYPES = {int: "bigint", str: "text", date: "date", datetime: "timestamptz"}

_numbers = count()
_in_session = WeakKeyDictionary[Any, set[str]]()  # the names of the statements that each connection has prepared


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
        rows = build(*stand_ins)
        sql, parameters = _sql_of(rows)
        places = {as_parameter(each): place for place, each in enumerate(stand_ins, 1)}
        # Constants are inlined, because SQLite plans a query again whenever a parameter might suit a partial index.
        # Parameters are named, because on SQLite Django searches the SQL for each plain %s, doubling the time.
        sql = sql.replace("%%", "%%%%")  # the sign for a remainder is formatted once here, and again by the cursor
        mark = "${}" if connection.vendor == "postgresql" else "%(p{})s"
        self.sql = sql % tuple(mark.format(places[each]) if each in places else _literal(each) for each in parameters)
        self.name, self.preparation = f"game_{next(_numbers)}", ""
        if connection.vendor == "postgresql":  # which takes longer to plan these queries than to run them
            types = ", ".join(POSTGRESQL_TYPES[type(each)] for each in stand_ins)
            marks = ", ".join(f"%(p{place})s" for place in places.values())
            self.preparation = f"PREPARE {self.name} ({types}) AS {self.sql % ()}"
            self.sql = f"EXECUTE {self.name} ({marks})"
        self.model, fields = rows.model, [each for each in rows.model._meta.get_fields() if each.concrete]
        self.columns = [each.column for each in fields if not each.many_to_many]
        self.json_places = [self.columns.index(each.column) for each in fields if isinstance(each, JSONField)]
        self.names: list[str] = []  # of the result's columns, once it has been run

    def fetch(self, values: Sequence[Value]) -> list[Any]:
        with connection.cursor() as cursor:
            if self.preparation and self.name not in (known := _in_session.setdefault(connection.connection, set())):
                cursor.execute(self.preparation)  # it lasts as long as the connection, even after a rollback
                known.add(self.name)
            cursor.execute(self.sql, {f"p{place}": as_parameter(value) for place, value in enumerate(values, 1)})
            rows = cursor.fetchall()
            names = self.names = self.names or [each[0] for each in cursor.description]
        size = len(self.columns)
        if names[:size] != self.columns:
            return [tuple(_with_zones(row)) for row in rows]
        instances = []
        for row in map(_with_zones, rows):
            for place in self.json_places:
                row[place] = row[place] and msgspec.json.decode(row[place])
            instances.append(instance := self.model.from_db(DEFAULT_DB_ALIAS, self.columns, row[:size]))
            vars(instance).update(zip(names[size:], row[size:], strict=True))
        return instances


class _NotRun(Exception):
    pass


def _sql_of(rows: QuerySet[Any, Any]) -> tuple[str, Sequence[Any]]:
    found = []

    def note(execute: Any, sql: str, parameters: Sequence[Any], many: bool, context: Any) -> None:
        found.append((sql, parameters))
        raise _NotRun

    with suppress(_NotRun), connection.execute_wrapper(note):
        list(rows)
    return found[0]


def _literal(value: object) -> str:
    """Only the source's own constants come here. What a user sends is always a parameter."""
    if isinstance(value, bool):
        return str(int(value) if connection.vendor == "sqlite" else value)
    if isinstance(value, int):
        return str(int(value))
    if isinstance(value, str) and not set(value) & set("'%\\"):
        return "'" + value + "'"
    raise TypeError(f"A prepared query cannot hold the constant {value!r}.")


def _with_zones(row: Sequence[Any]) -> list[Any]:
    """SQLite's times come with no zone."""
    return [each.replace(tzinfo=UTC) if type(each) is datetime and not each.tzinfo else each for each in row]


def _stand_in(value: Value, place: int) -> Value:
    """A value of the same type that occurs nowhere else in the query, so that its parameter can be found."""
    number = 1_391_046_285 + place
    if isinstance(value, datetime):
        return datetime.fromtimestamp(number, UTC)
    return date.fromordinal(1 + place) if isinstance(value, date) else type(value)(number)


def as_parameter(value: Any) -> Any:
    if not isinstance(value, date):
        return value
    return (_MOMENT if isinstance(value, datetime) else _DAY).get_db_prep_value(value, connection)
