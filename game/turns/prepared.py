"""ORM queries that are compiled once.

Building a query's SQL costs several times as much as running it, and every turn makes the same few.
"""

from collections.abc import Callable, Sequence
from datetime import UTC, datetime
from functools import lru_cache
from typing import Any, Generic, TypeVar

from django.db import DEFAULT_DB_ALIAS, connection, connections
from django.db.models import Model, QuerySet

M = TypeVar("M", bound=Model)
Value = int | str | datetime


class Prepared(Generic[M]):
    """`build` takes ids, keys and times, and may filter and annotate, but not defer or select_related."""

    def __init__(self, build: Callable[..., QuerySet[M]]) -> None:
        self._build = build
        self._compiled: tuple[Any, str, list[tuple[int | None, Any]], Any] | None = None

    def _compile(self, values: Sequence[Value]) -> tuple[Any, str, list[tuple[int | None, Any]], Any]:
        """Each parameter comes with the place of the value that is to replace it, if there is one."""
        stand_ins = [_stand_in(value, place) for place, value in enumerate(values)]
        compiler = self._build(*stand_ins).query.get_compiler(DEFAULT_DB_ALIAS)
        sql, parameters = compiler.as_sql()
        places = {_as_parameter(each): place for place, each in enumerate(stand_ins)}
        converters = compiler.get_converters([column for column, *_ in compiler.select])
        return compiler, sql, [(places.get(each), each) for each in parameters], converters

    def all(self, *values: Value) -> list[M]:
        compiler, sql, parameters, converters = self._compiled = self._compiled or self._compile(values)
        given = list(map(_as_parameter, values))
        with connection.cursor() as cursor:
            cursor.execute(sql, [each if place is None else given[place] for place, each in parameters])
            rows = cursor.fetchall()
        model, found = compiler.query.model, []
        fields = [field.attname for field in model._meta.concrete_fields]
        for row in compiler.apply_converters(rows, converters):
            found.append(model.from_db(DEFAULT_DB_ALIAS, fields, row[: len(fields)]))
            vars(found[-1]).update(zip(compiler.query.annotation_select, row[len(fields) :], strict=True))
        return found

    def first(self, *values: Value) -> M | None:
        return next(iter(self.all(*values)), None)


def _stand_in(value: Value, place: int) -> Value:
    """One of the same type, that the query has no other use for."""
    number = 1_391_046_285 + place
    return datetime.fromtimestamp(number, UTC) if isinstance(value, datetime) else type(value)(number)


def _as_parameter(value: Value) -> Any:
    return connection.ops.adapt_datetimefield_value(value) if isinstance(value, datetime) else value


def update(model: type[Model], values: dict[str, Any], **equal: int) -> int:
    """As `model.objects.filter(**equal).update(**values)`, for plain values."""
    database = connections[DEFAULT_DB_ALIAS]
    sql, fields = _update_sql(model, tuple(values), tuple(equal))
    stored = [field.get_db_prep_save(value, database) for field, value in zip(fields, values.values(), strict=True)]
    with database.cursor() as cursor:
        cursor.execute(sql, [*stored, *equal.values()])
        return cursor.rowcount


@lru_cache(maxsize=512)
def _update_sql(model: type[Model], names: tuple[str, ...], equal: tuple[str, ...]) -> tuple[str, list[Any]]:
    fields: dict[str, Any] = {name: model._meta.get_field(name) for name in (*names, *equal)}
    quoted = connection.ops.quote_name
    sets, tests = ([f"{quoted(fields[name].column)} = %s" for name in each] for each in (names, equal))
    sql = f"UPDATE {quoted(model._meta.db_table)} SET {', '.join(sets)} WHERE {' AND '.join(tests)}"
    return sql, [fields[name] for name in names]
