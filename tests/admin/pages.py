"""Short ways round the admin."""

from game.models import ChangeSet
from game.web.tickets import new_ticket

LIST_FORM = "#changelist-form"


def address(row, view="change"):
    return f"/admin/game/{row._meta.model_name}/{row.pk}/{view}/"


def edit(editor, row, **values):
    return editor.get(address(row)).submit(**values)


def save_list(page, values_by_row):
    fields = page.form(LIST_FORM)[1]
    prefixes = {value[0]: name.removesuffix("id") for name, value in fields.items() if name.endswith("-id")}
    changes = {
        prefixes[str(row.pk)] + name: value for row, values in values_by_row.items() for name, value in values.items()
    }
    return page.submit(LIST_FORM, _save="Save", **changes)


def bulk(editor, action, rows, **more):
    rows = list(rows)
    fields = {"action": action, "_selected_action": [row.pk for row in rows], "ticket": new_ticket(), **more}
    return editor.post(f"/admin/game/{rows[0]._meta.model_name}/", fields)


def undo(editor, change_set=None):
    return editor.get(address(change_set or ChangeSet.objects.first())).submit()


def fresh(row):
    return type(row).objects.get(pk=row.pk)


def errors_by_field(page):
    return {each["id"].removeprefix("id_").removesuffix("_error") for each in page.all(".errorlist[id]")}


def upload(editor, sheet, **options):
    return editor.get("/admin/game/item/upload/").submit(file=("shop.csv", sheet.encode()), **options)
