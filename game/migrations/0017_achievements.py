"""Other badges need no copying: they are counted from the runs until something could take them away."""

from typing import Any

import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models
from django.db.models import F

RUNS_AT_ONCE = 500
NO_RUN = 0


def count_bosses(apps: Any, schema_editor: Any) -> None:
    """They were worked out from the floor, since nothing slips past a boss. An edit of the world changed the count."""
    players = apps.get_model("game", "Player").objects
    past_a_boss = players.filter(floor__gt=F("world__boss_every")).annotate(every=F("world__boss_every"))
    last = 0
    while runs := list(past_a_boss.filter(pk__gt=last).order_by("pk").only("deeds", "floor")[:RUNS_AT_ONCE]):
        for run in runs:
            run.deeds["boss"] = (run.floor - 1) // run.every
        players.bulk_update(runs, ["deeds"])
        last = runs[-1].pk


def award_what_is_worn(apps: Any, schema_editor: Any) -> None:
    """The runs that earned a title or a portrait may have been deleted already."""
    accounts, achievements = (apps.get_model("game", name) for name in ("Account", "Achievements"))
    achievements.objects.bulk_create(
        achievements(account_id=pk, badges=dict.fromkeys(filter(None, worn), NO_RUN))
        for pk, *worn in accounts.objects.exclude(title="", portrait="").values_list("pk", "title", "portrait")
    )


class Migration(migrations.Migration):
    dependencies = [("game", "0016_rules_version")]
    operations = [
        migrations.CreateModel(
            name="Achievements",
            fields=[
                (
                    "account",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="achievements",
                        serialize=False,
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                ("badges", models.JSONField(default=dict)),
                ("progress", models.JSONField(default=dict)),
                ("creatures", models.JSONField(default=list)),
            ],
            options={"verbose_name_plural": "achievements"},
        ),
        migrations.RunPython(count_bosses, migrations.RunPython.noop),
        migrations.RunPython(award_what_is_worn, migrations.RunPython.noop),
    ]
