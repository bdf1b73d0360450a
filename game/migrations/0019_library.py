"""The tables and columns of libraries and plans. The next migration fills them, and the one after drops the old."""

import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models

import game.models.world
import game.text

CASCADE = django.db.models.deletion.CASCADE


class Migration(migrations.Migration):
    dependencies = [("game", "0018_marking_switches_and_replies")]
    operations = [
        migrations.RemoveConstraint("topic", "one_topic_of_a_name"),
        migrations.AddField(
            "topic",
            "owner",
            models.ForeignKey(settings.AUTH_USER_MODEL, CASCADE, blank=True, null=True, related_name="topics"),
        ),
        migrations.AddField(
            "topic",
            "folder",
            models.CharField("folder", blank=True, max_length=60, validators=[game.text.validate_printable]),
        ),
        migrations.AddField("topic", "shared", models.BooleanField(default=False, editable=False)),
        migrations.AddField(
            "topic",
            "revision",
            models.CharField(default=game.models.world.new_revision, editable=False, max_length=16),
        ),
        migrations.AddField(
            "topic", "editors", models.ManyToManyField(settings.AUTH_USER_MODEL, "topics_to_edit", blank=True)
        ),
        migrations.AddField("question", "search_text", models.TextField(default="", editable=False)),
        migrations.AddField(
            "world",
            "asks_questions",
            models.BooleanField(
                "asks questions",
                default=False,
                help_text="They come from the class’s plan, or in a public world from the site’s.",
            ),
        ),
        migrations.AddField("homework", "spare_topics", models.JSONField(default=list)),
        migrations.AddField("homework", "lost_topics", models.JSONField(default=list)),
        migrations.AddField("change", "topic_id", models.BigIntegerField(blank=True, db_index=True, null=True)),
        migrations.AlterField(
            "changeset",
            "world",
            models.ForeignKey(
                "game.world", CASCADE, blank=True, null=True, related_name="change_sets", verbose_name="world"
            ),
        ),
        migrations.AddField(
            "changeset",
            "library",
            models.ForeignKey(
                settings.AUTH_USER_MODEL, CASCADE, blank=True, null=True, related_name="library_change_sets"
            ),
        ),
        migrations.AddField(
            "changeset",
            "classroom",
            models.ForeignKey("game.classroom", CASCADE, blank=True, null=True, related_name="change_sets"),
        ),
        migrations.CreateModel(
            "PlanEntry",
            [
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                (
                    "state",
                    models.CharField(
                        "plan",
                        choices=[
                            ("now", "Now"),
                            ("revisit", "Revisit"),
                            ("later", "Not yet"),
                            ("off", "Not in the plan"),
                        ],
                        default="now",
                        max_length=10,
                    ),
                ),
                ("starts_on", models.DateField("becomes now on", blank=True, null=True)),
                ("revisit_on", models.DateField("becomes revisit on", blank=True, null=True)),
                ("leaves_on", models.DateField("leaves the plan on", blank=True, null=True)),
                ("lowest_level", models.IntegerField("lowest level", default=1)),
                ("highest_level", models.IntegerField("highest level", default=1)),
                ("provisional", models.BooleanField(default=False)),
                (
                    "classroom",
                    models.ForeignKey(
                        "game.classroom", CASCADE, blank=True, db_index=False, null=True, related_name="plan"
                    ),
                ),
                ("topic", models.ForeignKey("game.topic", CASCADE, related_name="entries")),
            ],
            options={
                "verbose_name_plural": "plan entries",
                "ordering": ["pk"],
                "constraints": [
                    models.UniqueConstraint(fields=("classroom", "topic"), name="one_entry_in_a_plan"),
                    models.UniqueConstraint(
                        condition=models.Q(classroom=None), fields=("topic",), name="one_entry_in_the_sites_plan"
                    ),
                ],
            },
        ),
    ]
