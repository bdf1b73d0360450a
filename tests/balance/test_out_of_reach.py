"""A teacher is told of a monster or boss that lives deeper than any run goes."""

import pytest
from django.core.management import call_command

from game.balance.warnings import unmet_warnings
from game.worlds.adding import add_world
from tests.rules.table import built_in


@pytest.mark.parametrize("world", ["quest", "adventure", "town"])
def test_the_built_in_worlds_give_no_warning(world):
    assert list(map(str, unmet_warnings(built_in(world)))) == []


@pytest.fixture
def add_foe(teacher, classroom, worlds):
    def add(world, **fields):
        copy = add_world(classroom, worlds[world])
        return teacher.get("/admin/game/creature/add/").submit(world=copy.pk, name="Deep One", **fields)

    return add


@pytest.mark.slow
@pytest.mark.parametrize(
    ("world", "kind", "level", "floor"),
    [
        ("quest", "boss", 25, 21),
        ("quest", "boss", 24, None),
        ("quest", "monster", 22, 21),
        ("quest", "monster", 21, None),
        ("adventure", "monster", 100, 60),
        ("town", "monster", 100, None),
    ],
)
def test_saving_one_gives_a_warning(add_foe, world, kind, level, floor):
    page = add_foe(world, kind=kind, level=level)
    warning = f"Nobody will ever meet Deep One, at level {level}: no run goes past floor {floor}."
    assert [each.startswith(warning) for each in page.texts(".messagelist .warning")] == ([True] if floor else [])


def test_so_does_importing_one(worlds, tmp_path, capsys):
    (sheet := tmp_path / "creatures.csv").write_text("name,kind,level\nDeep One,monster,25\n")
    call_command("import_sheet", "quest", "creatures", sheet)
    (warning,) = (line for line in capsys.readouterr().out.splitlines() if line.startswith("Warning"))
    assert "Nobody will ever meet Deep One" in warning


@pytest.mark.slow
def test_its_preview_gives_the_warning_and_no_floor_that_does_not_exist(add_foe, small_previews):
    page = add_foe("quest", kind="boss", level=25, _preview="Preview")
    assert "no run goes past floor 21" in page.texts("[data-warning]")[0]
    assert "floor 28" not in page.text
    assert page.values("data-samples") == []
