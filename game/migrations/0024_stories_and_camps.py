import django.core.validators
import django.db.models.deletion
from django.apps.registry import Apps
from django.conf import settings
from django.db import migrations, models
from django.db.backends.base.schema import BaseDatabaseSchemaEditor
from django.db.models import Q

import game.pictures
import game.text

BOSSES = [
    "the sports-day bull",
    "the gardening-club flytrap",
    "the shed bear",
    "the prickly secretary",
    "the cloakroom mirror",
    "the absent pupil",
    "the deputy ogre",
    "the night cleaner",
    "the endless assembly",
]


def mark_copies_of_the_quest(apps: Apps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    """A copy is known by its slug or, if it came from a file or has a new slug, by any of its bosses."""
    has_a_boss = apps.get_model("game", "Creature").objects.filter(key__in=BOSSES).values("world_id")
    copies = Q(built_in="quest") | Q(slug__regex=r"^quest-[0-9a-f]{8}$") | Q(crossroads=True, pk__in=has_a_boss)
    apps.get_model("game", "World").objects.filter(copies).update(lacks_stories=True)


class Migration(migrations.Migration):
    dependencies = [
        ("game", "0023_count_homework_by_answer"),
    ]

    operations = [
        migrations.CreateModel(
            name="Camp",
            fields=[
                (
                    "account",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="camp",
                        serialize=False,
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                ("gold", models.IntegerField(default=0)),
                ("bought", models.JSONField(default=list)),
                ("companions", models.JSONField(default=dict)),
                ("companion", models.TextField(blank=True)),
                ("counted", models.BigIntegerField(default=0)),
                ("spare_growth", models.IntegerField(default=0)),
                ("stories", models.JSONField(default=dict)),
                ("met", models.JSONField(default=list)),
                ("tips", models.JSONField(default=dict)),
            ],
        ),
        migrations.CreateModel(
            name="Story",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("key", models.TextField(editable=False)),
                (
                    "name",
                    models.CharField(max_length=60, validators=[game.text.validate_printable], verbose_name="name"),
                ),
                (
                    "picture",
                    models.CharField(
                        blank=True, max_length=60, validators=[game.pictures.validate_picture], verbose_name="picture"
                    ),
                ),
                (
                    "description",
                    models.CharField(
                        blank=True,
                        help_text="One line that players see. A joke is welcome.",
                        max_length=200,
                        validators=[game.text.validate_printable],
                        verbose_name="description",
                    ),
                ),
                (
                    "retired",
                    models.BooleanField(
                        default=False,
                        help_text="No longer met or sold. Players keep what they already have.",
                        verbose_name="retired",
                    ),
                ),
                (
                    "opening",
                    models.CharField(
                        blank=True, max_length=200, validators=[game.text.validate_printable], verbose_name="opening"
                    ),
                ),
                (
                    "ending",
                    models.CharField(
                        blank=True,
                        max_length=200,
                        validators=[game.text.validate_printable],
                        verbose_name="happy ending",
                    ),
                ),
                (
                    "scenery",
                    models.CharField(
                        choices=[
                            ("school", "The school"),
                            ("museum", "The museum"),
                            ("sea", "The sea"),
                            ("space", "Space"),
                        ],
                        default="school",
                        help_text="It gives the story its places and events.",
                        max_length=12,
                        verbose_name="scenery",
                    ),
                ),
                (
                    "rule",
                    models.CharField(
                        blank=True,
                        choices=[
                            ("stamps", "Stamps: each kind of signpost helps against the boss"),
                            ("tides", "Tides: blows are strong and weak by turns"),
                            ("momentum", "Momentum: blows grow until the player defends"),
                        ],
                        max_length=12,
                        verbose_name="special rule",
                    ),
                ),
                (
                    "monster_percent",
                    models.IntegerField(
                        default=100,
                        help_text="On top of the world’s own figure.",
                        validators=[
                            django.core.validators.MinValueValidator(10),
                            django.core.validators.MaxValueValidator(500),
                        ],
                        verbose_name="monster strength (%)",
                    ),
                ),
            ],
            options={
                "verbose_name": "story",
                "verbose_name_plural": "stories",
                "ordering": ["pk"],
                "abstract": False,
            },
        ),
        migrations.RemoveConstraint(
            model_name="standing",
            name="one_standing",
        ),
        migrations.RemoveIndex(
            model_name="standing",
            name="board_order",
        ),
        migrations.AddField(
            model_name="account",
            name="look",
            field=models.JSONField(blank=True, default=dict, editable=False),
        ),
        migrations.AddField(
            model_name="account",
            name="sounds",
            field=models.BooleanField(default=False, editable=False),
        ),
        migrations.AddField(
            model_name="classroom",
            name="silent",
            field=models.BooleanField(default=False, verbose_name="pupils’ games make no sound"),
        ),
        migrations.AddField(
            model_name="creature",
            name="rare",
            field=models.BooleanField(
                default=False,
                help_text="It is seldom met. If it names no story, it can turn up in any.",
                verbose_name="rare",
            ),
        ),
        migrations.AddField(
            model_name="creature",
            name="week",
            field=models.IntegerField(
                blank=True,
                help_text="From 1 to 6. It visits in that week of every six.",
                null=True,
                validators=[django.core.validators.MinValueValidator(1), django.core.validators.MaxValueValidator(6)],
                verbose_name="only in week",
            ),
        ),
        migrations.AddField(
            model_name="player",
            name="pet",
            field=models.JSONField(blank=True, null=True),
        ),
        migrations.AddField(
            model_name="player",
            name="rank",
            field=models.IntegerField(default=0),
        ),
        migrations.AddField(
            model_name="player",
            name="settled",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="player",
            name="trick",
            field=models.CharField(blank=True, max_length=12),
        ),
        migrations.AddField(
            model_name="player",
            name="week",
            field=models.IntegerField(default=0),
        ),
        migrations.AddField(
            model_name="season",
            name="rank",
            field=models.IntegerField(default=0),
        ),
        migrations.AddField(
            model_name="standing",
            name="rank",
            field=models.IntegerField(default=0),
        ),
        migrations.AddField(
            model_name="standing",
            name="story_id",
            field=models.IntegerField(default=0),
        ),
        migrations.AddField(
            model_name="world",
            name="lacks_stories",
            field=models.BooleanField(default=False, editable=False),
        ),
        migrations.AddField(
            model_name="world",
            name="stories_open",
            field=models.BooleanField(
                default=False,
                help_text="Otherwise a story opens after a win, or three finished runs, in the one before.",
                verbose_name="every story is open from the start",
            ),
        ),
        migrations.AlterField(
            model_name="player",
            name="rules_version",
            field=models.IntegerField(default=3),
        ),
        migrations.AddIndex(
            model_name="standing",
            index=models.Index(
                fields=["season", "role", "story_id", "rank", "-score", "reached_at", "id"], name="board_order"
            ),
        ),
        migrations.AddConstraint(
            model_name="standing",
            constraint=models.UniqueConstraint(
                fields=("account", "season", "role", "story_id", "rank"), name="one_standing"
            ),
        ),
        migrations.AddField(
            model_name="story",
            name="world",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE,
                related_name="%(class)ss",
                to="game.world",
                verbose_name="world",
            ),
        ),
        migrations.AddField(
            model_name="creature",
            name="story",
            field=models.ForeignKey(
                blank=True,
                help_text="Leave it blank for the first story, or in a world that has no stories.",
                null=True,
                on_delete=django.db.models.deletion.RESTRICT,
                related_name="%(class)ss",
                to="game.story",
                verbose_name="story",
            ),
        ),
        migrations.AddField(
            model_name="player",
            name="story",
            field=models.ForeignKey(
                blank=True,
                null=True,
                on_delete=django.db.models.deletion.RESTRICT,
                related_name="players",
                to="game.story",
            ),
        ),
        migrations.AddField(
            model_name="scene",
            name="story",
            field=models.ForeignKey(
                blank=True,
                help_text="Leave it blank for the first story, or in a world that has no stories.",
                null=True,
                on_delete=django.db.models.deletion.RESTRICT,
                related_name="%(class)ss",
                to="game.story",
                verbose_name="story",
            ),
        ),
        migrations.AddField(
            model_name="season",
            name="story",
            field=models.ForeignKey(
                blank=True,
                null=True,
                on_delete=django.db.models.deletion.RESTRICT,
                related_name="contests",
                to="game.story",
            ),
        ),
        migrations.AddConstraint(
            model_name="story",
            constraint=models.UniqueConstraint(fields=("world", "key"), name="one_story_of_a_name"),
        ),
        migrations.RunPython(mark_copies_of_the_quest, migrations.RunPython.noop),
    ]
