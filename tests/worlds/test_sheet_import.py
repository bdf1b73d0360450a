import io

import openpyxl
import pytest
from django.core.management import CommandError
from hypothesis import example, given, settings, strategies

from game.files.writing import FORMATS, write_csv, write_xlsx
from game.models import ChangeSet, Item
from game.text import is_printable, tidy
from game.worlds.changes import values_of
from game.worlds.sheets.layouts import ITEMS
from tests.factories import ItemFactory
from tests.files.made_up import SAMPLES, THREE_ITEMS, command, new_items, plan, problems

FORMULAS = ["+1 Sword", "=1+1", "-1 Hat", "@Home", "'=quoted", "'Tis", "#N/A", "007", "1e5", "TRUE", 'A "B", C; D']


def test_importing_twice_changes_nothing_more(world):
    arguments = ("import_sheet", "empty", "items", SAMPLES / "clean.csv")
    assert "Would import: 3 new" in command(*arguments, "--dry-run")
    assert not world.items.exists()
    command(*arguments)
    assert "0 new, 0 changed, 3 unchanged" in command(*arguments)
    assert list(world.items.values_list("name", "kind", "price")) == THREE_ITEMS
    assert ChangeSet.objects.count() == 1


def test_an_import_is_all_or_nothing(world, tmp_path):
    (tmp_path / "a.csv").write_text("name,kind,price\nGood,helm,1\nBad,helm,x")
    with pytest.raises(CommandError, match="Row 3, price") as refusal:
        command("import_sheet", "empty", "items", tmp_path / "a.csv")
    assert (refusal.value.returncode, world.items.count()) == (1, 0)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("import_sheet nowhere items a.csv", "no world called"),
        ("import_sheet empty items missing.csv", "Cannot read"),
        ("export_sheet empty items a.pdf", "must end in"),
        ("export_sheet empty items missing/a.csv", "Cannot write"),
    ],
)
def test_the_commands_explain_bad_arguments(world, arguments, message):
    with pytest.raises(CommandError, match=message):
        command(*arguments.split())


@pytest.mark.parametrize("retire_rest", [False, True])
def test_rows_match_by_name_in_one_world_and_absent_things_stay(world, retire_rest):
    hat, unlisted = ItemFactory(world=world, name="Été Hat", strength=4), ItemFactory(world=world)
    elsewhere = ItemFactory(name="Été Hat")
    plan(world, "name,price\nÉTÉ  hat,7", retire_rest=retire_rest).apply(None, "a.csv")
    found = [Item.objects.values_list("name", "price", "strength", "retired").get(pk=i.pk) for i in (hat, elsewhere)]
    assert found == [("Été Hat", 7, 4, False), ("Été Hat", 100, 0, False)]
    assert Item.objects.get(pk=unlisted.pk).retired == retire_rest


def test_creatures_need_a_name_and_a_level_and_drop_items_by_name(world):
    hat = ItemFactory(world=world, name="Top Hat")
    plan(world, "Monster,Lvl,Loot,Drop chance\nPop Quiz,3,top hat,40%", "creatures").apply(None, "a.csv")
    assert list(world.creatures.values_list("kind", "level", "hp", "drop", "drop_chance")) == [
        ("monster", 3, None, hat.pk, 40)
    ]
    assert "Did you mean “Top Hat”?" in problems(plan(world, "name,level,drop\nX,1,Top Hatt", "creatures"))[0]


@pytest.mark.parametrize("ending", FORMATS)
def test_an_export_rebuilds_a_world_exactly(worlds, world, tmp_path, ending):
    for table in ("items", "creatures"):
        file = tmp_path / f"{table}.{ending}"
        command("export_sheet", "adventure", table, file)
        assert "0 new, 0 changed" in command("import_sheet", "adventure", table, file)
        command("import_sheet", "empty", table, file)
        copies, originals = (
            [values_of(row) | {"drop_id": str(getattr(row, "drop", ""))} for row in getattr(each, table).all()]
            for each in (world, worlds["adventure"])
        )
        assert copies == originals


def test_text_never_becomes_a_formula():
    assert (
        write_csv([["=1+1", "+1 Sword", "@x", "\tx", "plain", -5]])
        == b"\xef\xbb\xbf'=1+1,'+1 Sword,'@x,'\tx,plain,-5\r\n"
    )
    sheet = openpyxl.load_workbook(io.BytesIO(write_xlsx([FORMULAS]))).active
    assert {cell.data_type for cell in sheet[1]} == {"s"}


@pytest.mark.parametrize("ending", FORMATS)
def test_awkward_names_come_back_unchanged(world, ending):
    for name in FORMULAS:
        ItemFactory(world=world, name=name, description=name, strength=-2)
    found = plan(world, FORMATS[ending][1](ITEMS.rows(world)))
    assert (found.problems, found.edits, len(found.outcomes)) == ([], [], len(FORMULAS))


@pytest.mark.slow
@settings(max_examples=60)
@given(strategies.text(max_size=20).map(tidy).filter(lambda name: name and all(map(is_printable, name))))
@example("_x000D_")
def test_any_name_comes_back_unchanged(world, name):
    for _, write in FORMATS.values():
        data = write([("name", "kind", "price"), (name, "helm", 1)])
        assert new_items(plan(world, data)) == [(name, "helm", 1)]
