from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("game", "0014_site_options_and_joining_dates"),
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
