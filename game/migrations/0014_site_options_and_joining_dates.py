import django.utils.timezone
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("game", "0013_archived_classes"),
    ]

    operations = [
        migrations.CreateModel(
            name="SiteOptions",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("open_to_strangers", models.BooleanField(default=False)),
            ],
            options={
                "verbose_name_plural": "site options",
            },
        ),
        # In two steps, so that those who are in a class already do not seem to have joined it today.
        migrations.AddField(
            model_name="membership", name="joined_at", field=models.DateTimeField(editable=False, null=True)
        ),
        migrations.AlterField(
            model_name="membership",
            name="joined_at",
            field=models.DateTimeField(default=django.utils.timezone.now, editable=False, null=True),
        ),
    ]
