"""ORM queries that are compiled once.

Building a query's SQL costs several times as much as running it, and every turn makes the same few.
"""

from collections.abc import Callable
from functools import cached_property, lru_cache
from typing import Any, Generic, TypeVar

from django.db import DEFAULT_DB_ALIAS, connection, connections
from django.db.models import Model, QuerySet

M = TypeVar("M", bound=Model)
STAND_IN = 7_391_046_285  # any value that the query has no other use for


class Prepared(Generic[M]):
    """`build` takes one id or key, and may filter and annotate, but not defer or select_related."""

    def __init__(self, build: Callable[[Any], QuerySet[M]]) -> None:
        self._build = build

    @cached_property
    def _compiled(self) -> tuple[Any, str, tuple[Any, ...], Any]:
        compiler = self._build(STAND_IN).query.get_compiler(DEFAULT_DB_ALIAS)
        sql, parameters = compiler.as_sql()
        return compiler, sql, parameters, compiler.get_converters([column for column, *_ in compiler.select])

    def all(self, value: int | str) -> list[M]:
        compiler, sql, parameters, converters = self._compiled
        with connection.cursor() as cursor:
            cursor.execute(sql, [value if each in (STAND_IN, str(STAND_IN)) else each for each in parameters])
            rows = cursor.fetchall()
        model, found = compiler.query.model, []
        fields = [field.attname for field in model._meta.concrete_fields]
        for row in compiler.apply_converters(rows, converters):
            found.append(model.from_db(DEFAULT_DB_ALIAS, fields, row[: len(fields)]))
            vars(found[-1]).update(zip(compiler.query.annotation_select, row[len(fields) :], strict=True))
        return found

    def first(self, value: int | str) -> M | None:
        return next(iter(self.all(value)), None)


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
