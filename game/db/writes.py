"""Simple inserts and updates, with their SQL built once and cached."""

from collections.abc import Sequence
from datetime import datetime
from functools import cache, lru_cache
from itertools import chain
from operator import attrgetter
from typing import Any

import msgspec
from django.db import connection
from django.db.models import Field, JSONField, Model

from game.db.prepared import as_parameter

PLAIN = {int, str, bool, float, datetime, type(None)}  # types that `execute` takes without conversion
ROWS_AT_ONCE = 40  # so that a statement has under 999 values, as old builds of SQLite require
GROUPED_BY = {"recipe"}  # SQLite groups JSON as text, so these fields keep Django's spacing, like older rows


def update(model: type[Model], values: dict[str, Any], **equal: int) -> int:
    """As `model.objects.filter(**equal).update(**values)`, except that JSON is stored without spaces."""
    sql, fields = _update(model, tuple(values), tuple(equal))
    return execute(sql, [*map(_stored, fields, values.values()), *equal.values()])


def insert(row: Model) -> None:
    """As `bulk_create([row])`, except that JSON is stored without spaces."""
    sql, fields = _insert(row.__class__)
    execute(sql, [_stored(field, field.pre_save(row, add=True)) for field in fields])


def insert_all(rows: Sequence[Model]) -> None:
    """As `bulk_create(rows)` for rows of one model that have no id, but about twice as fast."""
    for start in range(0, len(rows), ROWS_AT_ONCE):
        batch = rows[start : start + ROWS_AT_ONCE]
        sql, fields = _insert(batch[0].__class__)
        values = list(chain.from_iterable(zip(*(_column(field, batch) for field in fields), strict=True)))
        one_more = f", ({', '.join(['%s'] * len(fields))})"
        with connection.cursor() as cursor:
            cursor.execute(f'{sql}{one_more * (len(batch) - 1)} RETURNING "id"', values)
            ids = sorted(pk for (pk,) in cursor.fetchall())  # they are given out in order, but not returned so
        for row, pk in zip(batch, ids, strict=True):
            row.pk, row._state.adding, row._state.db = pk, False, connection.alias


def execute(sql: str, parameters: list[Any]) -> int:
    """Returns the number of rows changed."""
    with connection.cursor() as cursor:
        cursor.execute(sql, list(map(as_parameter, parameters)))
        return cursor.rowcount


def _column(field: Field, rows: Sequence[Model]) -> list[Any]:
    values = list(map(attrgetter(field.attname), rows))
    if set(map(type, values)) <= PLAIN - {datetime} and not isinstance(field, JSONField):
        return values
    return [as_parameter(_stored(field, value)) for value in values]


def _stored(field: Field, value: Any) -> Any:
    is_json = value is not None and isinstance(field, JSONField)
    if is_json and field.name not in GROUPED_BY:
        return msgspec.json.encode(value).decode()
    return value if type(value) in PLAIN and not is_json else field.get_db_prep_save(value, connection)


@lru_cache(maxsize=1024)
def _update(model: Any, names: tuple[str, ...], equal: tuple[str, ...]) -> tuple[str, list[Field]]:
    fields = {name: model._meta.get_field(name) for name in (*names, *equal)}
    sets, tests = ([f'"{fields[name].column}" = %s' for name in each] for each in (names, equal))
    sql = f'UPDATE "{model._meta.db_table}" SET {", ".join(sets)} WHERE {" AND ".join(tests)}'
    return sql, [fields[name] for name in names]


@cache
def _insert(model: Any) -> tuple[str, list[Field]]:
    fields = [field for field in model._meta.concrete_fields if field is not model._meta.auto_field]
    columns, marks = ", ".join(f'"{field.column}"' for field in fields), ", ".join(["%s"] * len(fields))
    return (f'INSERT INTO "{model._meta.db_table}" ({columns}) VALUES ({marks})'), fields
