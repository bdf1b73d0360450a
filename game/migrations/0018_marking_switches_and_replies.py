"""A topic that was exact needs both accents and capitals: in its row, its history, and any question in hand."""

from typing import Any

from django.db import migrations, models


def _split(values: dict[str, Any] | None, *names: str) -> None:
    if values and "exact" in values:
        values.update(dict.fromkeys(names, values.pop("exact")))


def split_exact(apps: Any, schema_editor: Any) -> None:
    topics, changes, players, raiders = (
        apps.get_model("game", name).objects for name in ("Topic", "Change", "Player", "Raider")
    )
    topics.update(exact_capitals=models.F("exact_accents"))
    for pk, before, after in list(changes.filter(model="topic").values_list("pk", "before", "after")):
        for values in filter(None, (before, after)):
            _split(values, "exact_accents", "exact_capitals")
        changes.filter(pk=pk).update(**{name: v for name, v in (("before", before), ("after", after)) if v})
    for pk, interruptions in list(players.exclude(interruptions=[]).values_list("pk", "interruptions")):
        for each in interruptions:
            _split(each["notes"].get("asked"), "accents", "capitals")
        players.filter(pk=pk).update(interruptions=interruptions)
    for pk, asked in list(raiders.filter(asked__has_key="exact").values_list("pk", "asked")):
        _split(asked, "accents", "capitals")
        raiders.filter(pk=pk).update(asked=asked)


class Migration(migrations.Migration):
    dependencies = [("game", "0017_achievements")]
    operations = [
        migrations.RenameField("topic", "exact", "exact_accents"),
        migrations.AlterField(
            "topic", "exact_accents", models.BooleanField(default=False, verbose_name="accents count")
        ),
        migrations.AddField(
            "topic", "exact_capitals", models.BooleanField(default=False, verbose_name="capitals count")
        ),
        migrations.AddField(
            "question", "replies", models.TextField(blank=True, verbose_name="replies to wrong answers")
        ),
        migrations.AddField(
            "question",
            "fixed_letter",
            models.CharField(
                blank=True,
                help_text="To keep the choices in their order, give the right answer’s letter.",
                max_length=6,
                verbose_name="fixed letter",
            ),
        ),
        migrations.RunPython(split_exact, migrations.RunPython.noop),
    ]
