from typing import Any

from django.db import migrations, models


def add_shared_table(apps: Any, schema_editor: Any) -> None:
    if schema_editor.connection.vendor == "postgresql":
        schema_editor.execute("CREATE TABLE rpgsite_shared (name text PRIMARY KEY, value text NOT NULL)")


def drop_shared_table(apps: Any, schema_editor: Any) -> None:
    schema_editor.execute("DROP TABLE IF EXISTS rpgsite_shared")


class Migration(migrations.Migration):
    dependencies = [("game", "0010_languages_and_reading")]

    operations = [
        migrations.AddField(model_name="invitation", name="printed_by", field=models.TextField(blank=True)),
        migrations.RunPython(add_shared_table, drop_shared_table),
    ]
