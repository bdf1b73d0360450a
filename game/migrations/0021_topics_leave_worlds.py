import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("game", "0020_topics_into_libraries")]
    operations = [
        *(migrations.RemoveField("question", name) for name in ("world", "lineage")),
        *(
            migrations.RemoveField("topic", name)
            for name in ("world", "lineage", "retired", "lowest_level", "highest_level")
        ),
        migrations.AlterField(
            "question",
            "topic",
            models.ForeignKey(
                "game.topic",
                django.db.models.deletion.CASCADE,
                db_index=False,
                related_name="questions",
                verbose_name="topic",
            ),
        ),
        migrations.AddConstraint(
            "topic", models.UniqueConstraint(fields=("owner", "folder", "key"), name="one_topic_in_a_folder")
        ),
        migrations.AddConstraint(
            "topic",
            models.UniqueConstraint(
                condition=models.Q(owner=None), fields=("folder", "key"), name="one_topic_of_the_site"
            ),
        ),
    ]
