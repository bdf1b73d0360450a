from types import SimpleNamespace

import pytest

from game.balance import studies
from game.models import ChangeSet
from game.worlds import preview
from tests.admin.pages import address, edit, errors_by_field, fresh


@pytest.mark.slow
def test_a_creature_is_tried_before_and_after_in_another_process_and_not_saved(teacher, goose, monkeypatch):
    monkeypatch.setattr(preview, "SECONDS", 60)  # it stops sooner, with its full sample
    page = edit(teacher, goose, power=1000, hp=5000, _preview="Preview")
    assert page.values("data-role") == ["knight", "healer", "wizard", "thief"]
    assert page.values("data-won") == ["100", "0"] * 4
    assert page.values("data-samples") == ["500"]
    assert "Nobody beats Corridor Goose: every role loses to it on floor 8" in page.text
    assert "One ordinary strike takes all the Health" in page.text
    assert (fresh(goose).power, ChangeSet.objects.count()) == (None, 0)
    page.submit()
    assert fresh(goose).power == 1000


@pytest.mark.slow
def test_a_study_that_overruns_is_ended(teacher, goose, monkeypatch):
    monkeypatch.setattr(preview, "SECONDS", 0)
    monkeypatch.setattr(preview, "GRACE_SECONDS", 0.01)
    assert edit(teacher, goose, _preview="Preview").values("data-samples") == ["0"]


@pytest.mark.slow
def test_an_invalid_form_is_not_previewed(teacher, goose):
    page = edit(teacher, goose, level=0, _preview="Preview")
    assert (errors_by_field(page), page.values("data-samples")) == ({"level"}, [])


@pytest.mark.slow
def test_a_new_creature_can_be_previewed(teacher, class_world, small_previews):
    page = teacher.get("/admin/game/creature/add/").submit(name="Gnat", level=3, hp=1, _preview="Preview")
    assert page.values("data-won") == ["100"] * 4
    assert "pushover" in page.text
    assert not class_world.creatures.filter(name="Gnat").exists()


@pytest.mark.slow
def test_a_worlds_page_reports_on_it(teacher, class_world, small_previews):
    page = teacher.get(teacher.get(address(class_world)).values("hx-get")[0])
    assert page.all("svg.chart + details table")
    assert all(words in page.text for words in ("A typical run takes", "What ends runs", "From 2 runs for each role"))
    assert not page.values("data-warning")


@pytest.mark.slow
def test_a_worlds_preview_uses_the_form(teacher, class_world, small_previews):
    values = {"step_limit": 5, "ambush_chance": 0, "quiet_score": 100, "has_dungeon": None, "has_wilds": None}
    page = edit(teacher, class_world, **values, _preview="Preview")
    assert page.texts(".study-columns > div > table td:last-child") == ["500"] * 4
    assert fresh(class_world).step_limit == 60


# The child's clocks leap an hour as it starts. Its CPU time counts readings, so that a slow machine gets as far.
SLOW_START = """
import itertools, sys, time
real, readings = time.monotonic, itertools.count()
leap = lambda: 3600 * ("game.balance.studies" in sys.modules)
time.monotonic = lambda: real() + leap()
time.process_time = lambda: next(readings) / 1000 + leap()
"""


@pytest.mark.slow
def test_starting_the_process_does_not_count_against_the_study(teacher, goose, monkeypatch, tmp_path):
    (tmp_path / "sitecustomize.py").write_text(SLOW_START)
    monkeypatch.setenv("PYTHONPATH", str(tmp_path))
    monkeypatch.setattr(preview, "SECONDS", 0.6)
    monkeypatch.setattr(preview, "GRACE_SECONDS", 60)
    assert int(edit(teacher, goose, _preview="Preview").values("data-samples")[0]) > 0


def test_the_studys_clock_runs_slow_on_a_busy_machine(monkeypatch):
    monkeypatch.setattr(studies, "time", SimpleNamespace(monotonic=lambda: 10, process_time=lambda: 0.25))
    assert studies.clock() == 0.75


@pytest.mark.slow
@pytest.mark.parametrize(("level", "is_met"), [(2, False), (3, True)])
def test_a_boss_that_is_never_met_is_warned_of(teacher, class_world, small_previews, level, is_met):
    boss = {"name": "Tiny Tim", "kind": "boss", "level": level}
    form = teacher.get("/admin/game/creature/add/")
    pages = [form.submit(**boss, _preview="Preview"), form.submit(**boss), teacher.get(address(class_world, "balance"))]
    assert ["Nobody will ever meet Tiny Tim" not in page.text for page in pages] == [is_met] * 3
    assert ("Tiny Tim" in teacher.get(f"/worlds/{class_world.slug}/rules/").text) == is_met
