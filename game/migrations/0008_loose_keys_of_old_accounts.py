from typing import Any

from django.db import migrations

from game.text import loose


def fill_in(apps: Any, schema_editor: Any) -> None:
    accounts = apps.get_model("game", "Account").objects
    for pk, username in list(accounts.values_list("pk", "username")):
        accounts.filter(pk=pk).update(loose_key=loose(username))


class Migration(migrations.Migration):
    dependencies = [("game", "0007_lists_and_co_teachers")]
    operations = [migrations.RunPython(fill_in, migrations.RunPython.noop)]
