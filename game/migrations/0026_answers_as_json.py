"""Writes each list of answers as JSON, so that the next migration can change its column's type."""

import json
from typing import Any

from django.db import migrations

LISTS = ("right", "wrong", "replies")
ROWS_AT_ONCE = 200


def _listed(lines: str) -> list[str]:
    return [line.replace("␤", "\n") for line in lines.split("\n") if line]


def _rewrite(rows: Any, fields: tuple[str, ...], rewritten: Any) -> None:
    last = 0
    while batch := list(rows.filter(pk__gt=last).order_by("pk")[:ROWS_AT_ONCE]):
        for row in batch:
            for name in fields:
                setattr(row, name, rewritten(getattr(row, name)))
        rows.model.objects.bulk_create(batch, update_conflicts=True, unique_fields=["pk"], update_fields=fields)
        last = batch[-1].pk


def write_as_json(apps: Any, schema_editor: Any) -> None:
    def in_a_change(values: dict[str, Any] | None) -> dict[str, Any] | None:
        return values and {name: _listed(value) if name in LISTS else value for name, value in values.items()}

    _rewrite(apps.get_model("game", "Question").objects.all(), LISTS, lambda lines: json.dumps(_listed(lines)))
    _rewrite(apps.get_model("game", "Change").objects.filter(model="question"), ("before", "after"), in_a_change)
    for name in ("Practice", "Raider"):
        rows = apps.get_model("game", name).objects
        for pk, given in list(rows.exclude(given="").values_list("pk", "given")):
            rows.filter(pk=pk).update(given=json.dumps(given))
        rows.filter(given="").update(given='""')


class Migration(migrations.Migration):
    dependencies = [("game", "0025_class_goals")]
    operations = [migrations.RunPython(write_as_json, migrations.RunPython.noop)]
