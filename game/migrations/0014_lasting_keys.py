from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("game", "0013_archived_classes"),
    ]

    operations = [
        migrations.CreateModel(
            name="LastingKeys",
            fields=[
                ("purpose", models.CharField(max_length=20, primary_key=True, serialize=False)),
                ("keys", models.JSONField(default=list)),
            ],
        ),
    ]
