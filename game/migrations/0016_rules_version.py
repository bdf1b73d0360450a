from typing import Any

from django.db import migrations, models


def mark_earlier_runs(apps: Any, schema_editor: Any) -> None:
    apps.get_model("game", "Player").objects.update(rules_version=1)


class Migration(migrations.Migration):
    dependencies = [("game", "0015_lasting_keys")]
    operations = [
        migrations.AddField(model_name="player", name="rules_version", field=models.IntegerField(default=2)),
        migrations.RunPython(mark_earlier_runs, migrations.RunPython.noop),
    ]
