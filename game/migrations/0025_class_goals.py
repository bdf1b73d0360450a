from typing import Any

from django.db import migrations, models
from django.utils import timezone


def begin_first_goals(apps: Any, schema_editor: Any) -> None:
    """Otherwise the answers of earlier terms would fill a goal at once."""
    apps.get_model("game", "Classroom").objects.using(schema_editor.connection.alias).update(goal_since=timezone.now())


class Migration(migrations.Migration):
    dependencies = [("game", "0024_stories_and_camps")]

    operations = [
        migrations.AddField("classroom", "goals_reached", models.IntegerField(default=0, editable=False)),
        migrations.AddField("classroom", "goal_since", models.DateTimeField(blank=True, editable=False, null=True)),
        migrations.AddField("raider", "aids", models.IntegerField(default=0)),
        migrations.RunPython(begin_first_goals, migrations.RunPython.noop),
    ]
