"""Homework counts the answers after an id, not after a time, and a missed question keeps only when it is due."""

from typing import Any

from django.db import migrations
from django.db.models import Max, Min, Q


def mark_where_homework_began(apps: Any, schema_editor: Any) -> None:
    answers = apps.get_model("game", "Answer").objects.using(schema_editor.connection.alias)
    homework = apps.get_model("game", "Homework").objects.using(schema_editor.connection.alias)
    latest = answers.aggregate(pk=Max("pk", default=0))["pk"]
    for pk, class_id, set_at in list(homework.values_list("pk", "world__classroom_id", "set_at")):
        counted = answers.filter(world__classroom_id=class_id, given_at__gte=set_at)
        homework.filter(pk=pk).update(after_answer=counted.aggregate(pk=Min("pk", default=latest + 1))["pk"] - 1)


def simplify_waiting(apps: Any, schema_editor: Any) -> None:
    in_play = {"Player": Q(ending=""), "Raider": Q(raid__ending="") | Q(menu="question")}
    for name, which in in_play.items():
        rows = apps.get_model("game", name).objects.using(schema_editor.connection.alias)
        for pk, memory in list(rows.filter(which).values_list("pk", "memory")):
            if memory and memory.get("waiting"):
                waiting = {key: due for key, (due, _right_since) in memory["waiting"].items()}
                rows.filter(pk=pk).update(memory=memory | {"waiting": waiting})


class Migration(migrations.Migration):
    dependencies = [("game", "0022_practice_and_recollections")]
    operations = [
        migrations.RunPython(step, migrations.RunPython.noop) for step in (mark_where_homework_began, simplify_waiting)
    ]
