"""Next year's class has this year's worlds and settings, and is made whole or not at all."""

from datetime import timedelta

import pytest
from django.db import connection
from django.utils import timezone

from game.classes import copying
from game.models import Classroom, Homework, Question, World
from game.worlds.adding import add_world
from game.worlds.dumps import dump
from tests.factories import AccountFactory, AnswerFactory, PlayerFactory, QuestionFactory, WorldFactory
from tests.library.pages import plan_of
from tests.visitors import TestVisitor
from tests.web.routes import stored


@pytest.fixture
def form(teacher, desk):
    return teacher.get(desk + "year/")


@pytest.fixture
def second(classroom, worlds):
    return add_world(classroom, worlds["road"])


def test_it_has_the_worlds_and_settings_and_nothing_of_the_pupils(
    form, classroom, class_world, second, pupil, monkeypatch
):
    monkeypatch.setattr(copying, "ROWS_AT_ONCE", 20)
    question = QuestionFactory(topic__world=class_world, retired=True)
    AnswerFactory(player=PlayerFactory(account=pupil.account, world=class_world), question=question)
    Homework.objects.create(world=class_world, target=5, due=timezone.localdate())
    class_world.items.update(price=7)
    World.objects.filter(pk=second.pk).update(ambush_chance=3, visible=False)
    Classroom.objects.update(language="fr", board="top", generated_names=True, paused=True, joining_open=False)
    page = form.submit(name="8B")
    new = Classroom.objects.get(name="8B")
    assert page.values("data-join-code") == [new.code] != [classroom.code]
    assert list(map(dump, new.worlds.all())) == list(map(dump, classroom.worlds.all()))
    assert plan_of(new) == plan_of(classroom) == {question.topic.name: "now"} and Question.objects.count() == 1
    assert [each.visible for each in new.worlds.live()] == [True, False]
    assert (new.language, new.board, new.generated_names) == ("fr", "top", True)
    assert (new.paused, new.joining_open, new.pupils(), Classroom.objects.archived().exists()) == (
        False,
        True,
        [],
        False,
    )
    for rows in ("players", "answers", "homework"):
        assert not new.worlds.filter(**{f"{rows}__isnull": False}).exists()
    assert TestVisitor(new.teacher).start(new.worlds.first()).turn == 0


def test_a_repeat_makes_one_even_at_the_limit(form, classroom, settings):
    settings.WORLDS_PER_TEACHER = 1
    assert "can have 1 world" in form.submit(name="8B").errors
    form.submit(name="8B", archive="on")
    again = form.submit(name="8B", archive="on")
    assert "done once" in again.text
    assert (again.texts(".cards h2"), again.texts("[data-archive] a")) == (["8B"], [classroom.name])


@pytest.mark.slow
def test_two_clicks_that_overlap_make_one(form, monkeypatch):
    form.submit(name="8B")
    before = World.objects.count()
    monkeypatch.setattr("game.classes.views.year_end.refuse_repeat", lambda request: None)
    assert "done once" in form.submit(name="8B").text
    assert (Classroom.objects.count(), World.objects.count()) == (2, before)


def test_a_world_that_cannot_be_copied_leaves_nothing_behind(form, second):
    second.scenes.update(picture="no such picture")
    before = stored()
    page = form.submit(name="8B", archive="on")
    assert "The Open Road cannot be copied" in page.errors and page.one("[name=name]")["value"] == "8B"
    assert stored() == before


def test_no_transaction_writes_more_than_one_batch(classroom, monkeypatch):
    monkeypatch.setattr(copying, "ROWS_AT_ONCE", 10)
    outside, inserts = len(connection.savepoint_ids), []

    def note(execute, sql, *arguments):
        if sql.startswith('INSERT INTO "game_item"'):
            inserts.append((connection.savepoint_ids[outside], sql.count("(%s")))
        return execute(sql, *arguments)

    with connection.execute_wrapper(note), copying.copied_worlds(classroom) as ((copy, source),):
        assert copy.items.count() == source.items.count() > 10
        assert copy not in World.objects.live() and copy not in World.objects.open_to(classroom.teacher)
    assert len(dict(inserts)) == len(inserts) > 1


def test_what_a_killed_server_left_is_cleared_by_a_later_copy(form):
    old, recent = (WorldFactory(copy_begun_at=timezone.now() - timedelta(hours=hours)) for hours in (25, 1))
    form.submit()
    assert list(World.objects.filter(pk__in=[old.pk, recent.pk])) == [recent]


def test_who_leads_the_copy(classroom, desk, owner):
    colleague = TestVisitor(AccountFactory(is_staff=True))
    classroom.co_teachers.add(colleague.account)
    page = colleague.get(desk + "year/")
    assert not page.all("[data-archive], [name=archive]")
    page.submit(name="Theirs", archive="on")
    assert not Classroom.objects.archived().exists()
    owner.get(desk + "year/").submit("[data-archive]").link("Copy to next year").submit(name="For the lead")
    leads = {each.name: each.teacher for each in Classroom.objects.live().filter(co_teachers=None)}
    assert leads == {"Theirs": colleague.account, "For the lead": classroom.teacher}
