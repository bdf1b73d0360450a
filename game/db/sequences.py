"""Keeps SQLite from giving a deleted row's id to a new one.

A migration that remakes a table sets its counter back to the highest id left. Answers and changes name deleted rows by
id, and would then be taken for the new row's.
"""

from typing import Any

from django.db import connections
from django.db.migrations.executor import MigrationExecutor
from django.db.models import Max


def reserve_used_ids(app_config: Any, using: str, **kwargs: object) -> None:
    """Receives `post_migrate`."""
    connection = connections[using]
    if connection.vendor != "sqlite":
        return
    executor = MigrationExecutor(connection)
    if executor.migration_plan(executor.loader.graph.leaf_nodes()):  # the tables are not yet those of the models
        return
    changes, answers = (app_config.get_model(name).objects.using(using).order_by() for name in ("change", "answer"))
    changed = changes.values_list("model").annotate(Max("row_id"))
    answered = answers.aggregate(topic=Max("topic_id", default=0), question=Max("question_id", default=0))
    with connection.cursor() as cursor:
        for model, pk in [*changed, *answered.items()]:
            table = app_config.get_model(model)._meta.db_table
            cursor.execute("UPDATE sqlite_sequence SET seq = MAX(seq, %s) WHERE name = %s", [pk, table])
