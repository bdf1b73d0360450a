"""Topics leave their worlds with nothing lost. `1.1/school.json` is release 1.1's own `dumpdata` of this school:

Lead has the classes 7A, 7B (with Deputy) and 7C, and Colleague has 9X. Lead sent "Cells" from 7A to 7B and 7C, and then
corrected it in 7C. 9X has the same "Cells". 7A and 7B each have a different "Forces", which is off in 7B. "Gone" was
deleted. 7C's homework is on "Atoms", which was undone and imported again. Each class's pupil has one answer right, one
missed and a question in hand, and 7B is in a raid.
"""

import ast
import os
from contextlib import closing
from pathlib import Path

import pytest

from tests.learning.conftest import cells
from tests.library.pages import LIBRARY, next_question
from tests.releases.test_releases import AS_IF_TODAY
from tests.servers import Site
from tests.visitors import HttpVisitor

LOAD = f"""
import json
from datetime import timedelta
from django.core.management.color import no_style
from django.db import connection, transaction
from django.db.migrations.executor import MigrationExecutor
from django.utils import timezone

old = MigrationExecutor(connection).migrate([("game", "0013_archived_classes")]).apps
with transaction.atomic():
    for row in json.load(open({str(Path(__file__).parent / "1.1" / "school.json")!r}, encoding="utf-8")):
        model = old.get_model(row["model"])
        values = {{model._meta.get_field(name): value for name, value in row["fields"].items()}}
        made = model.objects.create(pk=row["pk"], **{{f.attname: v for f, v in values.items() if not f.many_to_many}})
        for field in model._meta.many_to_many:
            getattr(made, field.name).set(values[field])
    old.get_model("game.Homework").objects.update(due=timezone.localdate() + timedelta(days=1))
    for sql in connection.ops.sequence_reset_sql(no_style(), old.get_app_config("game").get_models()):
        connection.cursor().execute(sql)
"""
KILLED = """
import os
from django.core.management import call_command
from django.db import connection
from game.upkeep.prepare import prepare_site

def die_half_way(execute, sql, *rest):
    if sql.startswith('DELETE FROM "game_change"'):
        os._exit(9)
    return execute(sql, *rest)

with connection.execute_wrapper(die_half_way):
    {upgrade}
"""
STATE = """
from django.db.models import Count
print({
    "topics": {
        (str(each.owner), each.name): (each.questions.count(), [*map(str, each.editors.all())], each.shared)
        for each in Topic.objects.written()
    },
    "plans": {
        (each.classroom and each.classroom.name, each.name): (each.state, each.lowest_level, each.highest_level)
        for each in PlanEntry.objects.all()
    },
    "answers": [
        (each.account.username, Question.objects.get(pk=each.question_id, topic=each.topic_id).text == each.text)
        for each in Answer.objects.order_by("pk")
    ],
    "change_sets": ChangeSet.objects.filter(changes__isnull=False).distinct().count(),
})
"""
AFTER_THE_UPGRADE = """
from game.library.undo import undo
from game.upkeep.prepare import prepare_site

prepare_site()
undo(ChangeSet.objects.get(pk=12), Account.objects.get(username="Deputy"))
new = Question.objects.create(topic=Topic.objects.create(name="New"), text="New?", right="yes")
print(Topic.objects.get(name="Cells", owner__username="Lead").questions.count(), new.topic_id, new.pk)
"""
NOW = ("now", 1, 1)
UPGRADED = {
    "topics": {
        ("Lead", "Cells"): (3, ["Deputy"], False),
        ("Lead", "Cells (7C)"): (3, [], False),
        ("Lead", "Forces (7A)"): (1, [], False),
        ("Lead", "Forces (7B)"): (1, ["Deputy"], False),
        ("Lead", "Atoms"): (1, [], False),
        ("Colleague", "Cells"): (3, [], False),
        ("None", "Public"): (1, [], True),
    },
    "plans": {
        **dict.fromkeys([("7A", "Cells"), ("7B", "Cells"), ("9X", "Cells"), ("7C", "Cells (7C)")], NOW),
        **dict.fromkeys([("7A", "Forces (7A)"), ("7C", "Atoms"), (None, "Public")], NOW),
        ("7B", "Forces (7B)"): ("later", 1, 1),
        ("7A", "Times tables and division"): ("now", 2, 3),
        ("7C", "Times tables and division"): ("off", 1, 4),
    },
    "answers": [(f"Pupil {name}", True) for name in ("7A", "7B", "7C", "9X") for _ in range(2)],
    "change_sets": 18,
}


@pytest.fixture(scope="module")
def old_school(tmp_path_factory):
    with closing(Site(tmp_path_factory.mktemp("school"))) as site:
        site.python(LOAD)
        yield site


@pytest.fixture
def school(old_school, tmp_path):
    with closing(Site(tmp_path / "site", old_school)) as site:
        yield site


def logged_in(server, name):
    return HttpVisitor(server.url).log_in(name).visitor


def undo(teacher, number):
    return teacher.get(f"{LIBRARY}changes/{number}/").submit("[data-undo]")


def check_pupils_play_on(school, server):
    (slug,), (other,) = school.sql("SELECT slug FROM game_world WHERE classroom_id IN (2, 4) ORDER BY id")
    pupil = logged_in(server, "Pupil 7B")
    assert pupil.get("/").values("data-homework-done") == ["1"]
    for url in (f"/worlds/{slug}/", pupil.get("/").one("[data-raid-link]")["href"]):
        assert pupil.get(url).choose("answer", answer="yes").values("data-verdict") == ["right"]
    assert pupil.get("/").values("data-homework-done") == ["3"]
    # The run still knows what was missed, and every new answer is to a question that exists.
    assert school.python(
        "run = Player.objects.get(account__username='Pupil 7B')\n"
        "print([Question.objects.get(pk=each).topic.name for each in run.memory['waiting']])\n"
        "print(Answer.objects.exclude(question_id__in=Question.objects.values('pk')).count())"
    ).split() == ["['Cells']", "0"]
    stuck = logged_in(server, "Pupil 7C")
    page = stuck.get("/").link("Do the homework")
    for _ in range(14):
        page = next_question(page).choose("answer", answer="yes")
    assert stuck.get("/").values("data-homework-done") == ["3"]
    assert next_question(logged_in(server, "Pupil 9X").get(f"/worlds/{other}/")).values("data-question")


def check_teachers_carry_on(server):
    lead, deputy = (logged_in(server, name) for name in ("Lead", "Deputy"))
    assert cells(lead.get("/teach/classes/1/learning/"))["Pupil 7A", "Cells"] == (1, 1)
    assert deputy.get(LIBRARY).values("data-topic") == ["Public", "Cells", "Forces (7B)"]
    deputy.get(f"{LIBRARY}?q=TWO").link("Cell two?").submit("[data-editor]", explanation="Edited")
    assert lead.get(f"{LIBRARY}?q=edited").values("data-question") == ["Cell two?"]
    assert len(lead.get(f"{LIBRARY}changes/").all("[data-changes] a")) == 17
    assert deputy.get(f"{LIBRARY}changes/9/").status == 404

    def plan(class_id):
        radios = lead.get(f"/teach/classes/{class_id}/plan/").all("[data-topic][checked]:not([value=off])")
        return {each["data-topic"]: each["value"] for each in radios}

    undo(deputy, 12)  # switching "Forces" off
    undo(lead, 6)  # sending "Cells" to 7B
    assert plan(2) == {"Forces (7B)": "now"}
    for number in (2, 13, 5, 4):  # deleting "Gone", switching on times tables, importing "Forces", a correction
        assert "kept" not in undo(lead, number).text
    assert plan(1) == {"Cells": "now", "Gone": "now"}
    assert lead.get(f"{LIBRARY}?q=yse").values("data-question") == ["Cell three?"]


def test_the_school_is_upgraded_whole_and_carries_on(school):
    server = school.serve()
    assert ast.literal_eval(school.python(STATE + AS_IF_TODAY)) == UPGRADED
    check_pupils_play_on(school, server)
    check_teachers_carry_on(server)


def test_old_history_never_reaches_another_topic_or_class(school):
    school.sql("UPDATE game_answer SET topic_id = 40, question_id = 50 WHERE id = 6")  # since deleted, and the newest
    school.sql("UPDATE game_change SET row_id = 60 WHERE change_set_id IN (1, 2) AND model = 'question'")
    # As if a second sending had brought 7B one more question.
    school.sql("UPDATE game_changeset SET summary = 'Sent “Cells” to 7B' WHERE id = 12")
    school.sql("UPDATE game_change SET change_set_id = 12 WHERE change_set_id = 6 AND name = 'Cell two?'")
    size, topic_id, question_id = school.python(AFTER_THE_UPGRADE).split()
    assert size == "3"
    if not os.environ.get("DATABASE_URL"):  # PostgreSQL never sets a counter back
        assert int(topic_id) > 40 and int(question_id) > 60


@pytest.mark.slow
@pytest.mark.parametrize("upgrade", ["prepare_site()", "call_command('migrate', verbosity=0)"])
def test_an_upgrade_that_is_killed_half_way_changes_nothing_and_can_be_run_again(school, upgrade):
    tables = {
        "topic": "id, name, world_id, retired",
        "question": "id, topic_id",
        "answer": "*",
        "homework": "id, topics",
    }

    def rows():
        return [school.sql(f"SELECT {columns} FROM game_{table} ORDER BY id") for table, columns in tables.items()]

    before = rows()
    assert school.manage("shell", "--command", KILLED.format(upgrade=upgrade)).returncode == 9
    assert rows() == before
    school.serve()
    assert ast.literal_eval(school.python(STATE)) == UPGRADED
