"""Pruning and the daily jobs. Runs that a teacher ended learn when that was, from their seasons."""

from typing import Any

from django.db import migrations, models
from django.db.models import OuterRef, Subquery


def date_the_stopped_runs(apps: Any, schema_editor: Any) -> None:
    players, seasons = (apps.get_model("game", name).objects for name in ("Player", "Season"))
    its_end = seasons.filter(pk=OuterRef("season_id")).values("ended_at")
    players.filter(ending__in=["season", "contest_closed"]).update(stopped_at=Subquery(its_end))
    contests = seasons.filter(world_id=OuterRef("world_id"), attempts__isnull=False)
    next_start = contests.filter(started_at__gte=OuterRef("played_at")).order_by("started_at").values("started_at")
    players.filter(ending="contest_began").update(stopped_at=Subquery(next_start[:1]))


class Migration(migrations.Migration):
    dependencies = [("game", "0011_several_servers")]
    operations = [
        migrations.CreateModel(
            name="DailyJob",
            fields=[
                ("name", models.CharField(max_length=20, primary_key=True, serialize=False)),
                ("tried_at", models.DateTimeField()),
                ("fault", models.CharField(blank=True, max_length=20)),
                ("done_at", models.DateTimeField(blank=True, null=True)),
            ],
        ),
        migrations.AddField(model_name="player", name="pruned_at", field=models.DateTimeField(blank=True, null=True)),
        migrations.AddField(model_name="player", name="stopped_at", field=models.DateTimeField(blank=True, null=True)),
        migrations.RunPython(date_the_stopped_runs, migrations.RunPython.noop),
    ]
