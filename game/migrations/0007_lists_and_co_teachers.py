from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("game", "0006_learning_and_homework"),
    ]

    operations = [
        migrations.AddField(
            model_name="account",
            name="loose_key",
            field=models.TextField(db_index=True, default="", editable=False),
        ),
        migrations.AddField(
            model_name="classroom",
            name="co_teachers",
            field=models.ManyToManyField(blank=True, related_name="shared_classrooms", to=settings.AUTH_USER_MODEL),
        ),
        migrations.AddField(
            model_name="membership",
            name="list_mark",
            field=models.CharField(blank=True, editable=False, max_length=12),
        ),
    ]
