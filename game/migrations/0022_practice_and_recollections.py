import django.db.models.deletion
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models

ACCOUNT, CASCADE = settings.AUTH_USER_MODEL, django.db.models.deletion.CASCADE
STAGES = [("running", "Running"), ("misses", "Going Through"), ("put_away", "Put Away")]


def own_id() -> tuple[str, models.Field]:
    return "id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")


def optional(model: str, related_name: str) -> models.Field:
    return models.ForeignKey(model, CASCADE, blank=True, null=True, db_index=False, related_name=related_name)


class Migration(migrations.Migration):
    dependencies = [("game", "0021_topics_leave_worlds")]
    operations = [
        migrations.CreateModel(
            "Recollection",
            [
                (
                    "account",
                    models.OneToOneField(
                        ACCOUNT, CASCADE, primary_key=True, related_name="recollection", serialize=False
                    ),
                ),
                ("through", models.BigIntegerField()),
                ("checksum", models.TextField()),
                ("token", models.CharField(max_length=16)),
                ("data", models.BinaryField()),
            ],
        ),
        migrations.CreateModel(
            "Starter",
            [
                own_id(),
                ("world", models.ForeignKey("game.world", CASCADE, related_name="starters")),
                ("size", models.IntegerField(default=10)),
                ("stage", models.CharField(choices=STAGES, default="running", max_length=10)),
                ("started_at", models.DateTimeField(default=django.utils.timezone.now)),
            ],
        ),
        migrations.AddIndex(
            "starter", models.Index(fields=["world"], condition=models.Q(stage="running"), name="running_starters")
        ),
        migrations.CreateModel(
            "Practice",
            [
                own_id(),
                ("account", models.ForeignKey(ACCOUNT, CASCADE, related_name="practices")),
                ("world", models.ForeignKey("game.world", CASCADE, related_name="practices")),
                ("starter", optional("game.starter", "practices")),
                ("topics", models.JSONField(default=list)),
                ("size", models.IntegerField()),
                ("seed", models.CharField(max_length=64)),
                ("turn", models.IntegerField(default=0)),
                ("menu", models.CharField(blank=True, default="question", max_length=12)),
                ("memory", models.JSONField(default=dict)),
                ("asked", models.JSONField(default=dict)),
                ("given", models.TextField(blank=True)),
                ("latest", models.CharField(blank=True, max_length=12)),
                ("met", models.JSONField(default=list)),
                ("retries", models.JSONField(default=list)),
                ("is_retry", models.BooleanField(default=False)),
                ("blows", models.IntegerField(default=0)),
                ("played_at", models.DateTimeField(default=django.utils.timezone.now)),
            ],
            {"constraints": [models.UniqueConstraint(fields=("starter", "account"), name="one_practice_in_a_starter")]},
        ),
        migrations.RemoveIndex("answer", "answers_of_a_pupil"),
        migrations.AddField("answer", "is_retry", models.BooleanField(default=False)),
        migrations.AddField("answer", "practice", optional("game.practice", "answers")),
        migrations.AddIndex(
            "answer",
            models.Index(fields=["account", "id", "right", "question_id"], name="answers_in_order"),
        ),
        migrations.AddIndex(
            "answer",
            models.Index(fields=["practice"], condition=models.Q(practice__isnull=False), name="answers_of_a_practice"),
        ),
        migrations.AddField(
            "homework", "after_answer", models.BigIntegerField(default=0, editable=False), preserve_default=False
        ),
    ]
