import io
from contextlib import contextmanager
from itertools import count

import pytest
from django.core.management import call_command
from django.db import connection

from game.learning.marking_again import accept as accept_answer
from game.learning.marking_again import mark_again
from game.library.corrections import corrections
from game.models import Answer, Player, Question, World
from tests.admin.pages import fresh
from tests.factories import AnswerFactory, ClassroomFactory, MembershipFactory, PlayerFactory, QuestionFactory, plan
from tests.learning.conftest import answer, cells
from tests.library.pages import edit, undo
from tests.visitors import TestVisitor


def marks():
    return [(each.given, each.right) for each in Answer.objects.order_by("pk")]


def accept(page, given):
    return page.submit(f'[data-given="{given}"] form')


@pytest.mark.slow
def test_accepting_an_answer_marks_the_past_again_and_leaves_scores_alone(register, learning, pupil, class_world):
    World.objects.update(question_every=1, ambush_chance=0)
    Question.objects.exclude(pk=register.france.pk).delete()
    play = answer(pupil.start(class_world), "Paname")
    register.says("Ann", register.france, "paname.", "Lyon", "", "Paris")
    runs = list(Player.objects.values())
    page = learning().link("All its answers")
    assert [(each["data-given"], each["data-times"]) for each in page.all("[data-given]")] == [
        ("Paname", "2"),
        ("Lyon", "1"),
    ]
    after = accept(page, "Paname")
    assert "2 past answers are marked again" in after.text
    assert after.values("data-given") == ["Lyon"]
    assert marks() == [("Paname", True), ("paname.", True), ("Lyon", False), ("", False), ("Paris", True)]
    assert cells(learning())["Ann", "Capitals"] == (2, 4)
    assert list(Player.objects.values()) == runs
    assert "No mark was changed" in accept(page, "Paname").text  # a second click
    assert fresh(register.france).right == ["Paris", "Paname"]
    assert answer(play, "PANAME").values("data-verdict") == ["right"]


@pytest.mark.slow
def test_undoing_it_offers_to_mark_them_back(register, learning, teacher):
    register.says("Ann", register.france, "Lyon")
    accept(learning().link("All its answers"), "Lyon")
    undo(teacher).link("Mark them again").submit()
    assert marks() == [("Lyon", False)]


def answered_in(classroom, question, given):
    world = classroom.worlds.get()
    plan(world, question.topic)
    run = PlayerFactory(account=MembershipFactory(classroom=classroom).account, world=world)
    return AnswerFactory(player=run, question=question, given=given)


def test_it_reaches_every_class_that_the_teacher_teaches_and_no_other_answer(register, learning, classroom):
    own, shared, colleagues = ClassroomFactory(teacher=classroom.teacher), ClassroomFactory(), ClassroomFactory()
    shared.co_teachers.add(classroom.teacher)
    register.says("Ann", register.france, "Lyon", "Lyon")
    register.says("Ann", register.france, "Nice", right=True)  # under an earlier right answer
    register.says("Ann", register.france, "Paris", right=False)
    for each in (own, shared, colleagues):
        answered_in(each, register.france, "Lyon")
    accept(learning().link("All its answers"), "Lyon")
    assert [right for _given, right in marks()] == [True, True, True, False, True, True, False]


def test_a_colleague_marks_their_own_classes_again_and_cannot_accept_an_answer(register, teacher, owner):
    theirs, topic = ClassroomFactory(), register.france.topic
    type(topic).objects.update(shared=True)
    register.says("Ann", register.france, "Lyon")
    given, colleague = answered_in(theirs, register.france, "Secret"), TestVisitor(theirs.teacher)
    url = f"/teach/classes/{theirs.pk}/learning/answers/{given.pk}/"
    assert not colleague.get(url).all("[data-given] form")
    assert "Only those who edit its topic" in colleague.post(f"{url}accept/").text
    offer = edit(teacher, register.france, right="Lyon\nSecret").link("Mark them again")
    assert offer.texts("label") == ["Lyon becomes right, for 1 answer."]
    assert not owner.get(offer.url).all("[data-mark-again]")
    assert teacher.get(f"{offer.url}&class={theirs.pk}").texts("label") == offer.texts("label")
    offer.submit()
    assert marks() == [("Lyon", True), ("Secret", False)]
    colleague.get(url).link("Mark them again").submit()
    assert marks() == [("Lyon", True), ("Secret", True)]


@pytest.mark.slow
def test_what_cannot_be_accepted(register, teacher, desk):
    number = QuestionFactory(topic=register.nile.topic, right="12", unit="cm")
    full = QuestionFactory(topic=register.nile.topic, right="\n".join("abcdefghijklmnopqrst"))
    for question, given, offered, refusal in [
        (register.peru, "Quito", False, "cannot be a right answer"),
        (register.france, "", False, "cannot be a right answer"),
        (number, "13 cm", False, "cannot be a right answer"),
        (full, "u", True, "20 right answers at most"),
    ]:
        url = f"{desk}learning/answers/{register.says('Ann', question, given)[0].pk}/"
        assert bool(teacher.get(url).all("[data-given] form")) == offered
        assert refusal in teacher.post(url + "accept/").text
    assert not Answer.objects.filter(right=True).exists()


@pytest.mark.slow
def test_correcting_a_right_answer_offers_to_mark_again(register, teacher):
    register.says("Ann", register.peru, "Lima", "Quito", "Quito", "Cusco", "")
    before = marks()
    saved = edit(teacher, register.peru, right="Quito", wrong="Lima\nCusco")
    assert "3 past answers would now be marked differently" in saved.text
    assert marks() == before
    offer = saved.link("Mark them again")
    assert offer.texts("label") == ["Quito becomes right, for 2 answers.", "Lima becomes wrong, for 1 answer."]
    assert "3 past answers are marked again" in offer.submit().text
    assert [right for _, right in marks()] == [False, True, True, False, False]
    edit(teacher, fresh(register.peru), right="Lima", wrong="Quito\nCusco")
    assert "No mark was changed" in offer.submit().text  # the old form meant the other way


@pytest.mark.slow
@pytest.mark.parametrize(
    ("changes", "doubt"),
    [
        ({"right": "Lima, Peru"}, "no longer one of the choices"),
        ({"text": "Of Ecuador?", "right": "Quito", "wrong": "Lima"}, "was then"),
    ],
)
def test_a_doubtful_correction_is_not_ticked(register, teacher, changes, doubt):
    register.says("Ann", register.peru, "Lima")
    offer = edit(teacher, register.peru, **changes).link("Mark them again")
    assert doubt in offer.text
    offer.submit()
    assert marks() == [("Lima", True)]


@pytest.mark.slow
def test_other_edits_that_change_marks_offer_it_too(register, teacher, tmp_path):
    register.says("Ann", register.france, "paris")
    register.says("Ann", register.nile, "Nil")
    assert "Mark them again" not in edit(teacher, register.france, explanation="It is on the Seine.").text
    assert "1 past answer would now" in edit(teacher, register.france.topic, exact_capitals="on").text
    (file := tmp_path / "fixed.csv").write_text("topic,question,right\nRivers,River of Cairo?,Nil\n")
    call_command(
        "import_sheet", register.world.slug, "questions", file, stdout=(out := io.StringIO()), stderr=io.StringIO()
    )
    url = "/teach/library/marks/"
    assert f"marked differently: 1. See {url}" in out.getvalue()
    teacher.get(url).submit()
    assert marks() == [("paris", False), ("Nil", True)]


@contextmanager
def killed_at_the_second_update_of_answers(monkeypatch):
    updates = count(1)

    def watch(execute, sql, *rest):
        if sql.startswith('UPDATE "game_answer"') and next(updates) == 2:
            raise KeyboardInterrupt
        return execute(sql, *rest)

    monkeypatch.setattr("game.learning.marking_again.IDS_AT_ONCE", 2)
    with pytest.raises(KeyboardInterrupt), connection.execute_wrapper(watch):
        yield


def test_marking_again_that_is_cut_short_changes_nothing(register, monkeypatch):
    register.says("Ann", register.peru, "Lima", "Quito", "Quito", "Quito", "Cusco")
    Question.objects.filter(pk=register.peru.pk).update(right=["Quito"], wrong=["Lima", "Cusco"])
    before = marks()
    with killed_at_the_second_update_of_answers(monkeypatch):
        mark_again(World.objects.all(), corrections(World.objects.all()))
    assert marks() == before
    assert mark_again(World.objects.all(), corrections(World.objects.all())) == 4
    assert [right for _, right in marks()] == [False, True, True, True, False]


def test_accepting_that_is_cut_short_changes_neither_the_question_nor_a_mark(register, classroom, monkeypatch):
    register.says("Ann", register.france, "Lyon", "lyon", "LYON")
    with killed_at_the_second_update_of_answers(monkeypatch):
        accept_answer(Answer.objects.get(given="Lyon"), 0, classroom.teacher, World.objects.all())
    assert (fresh(register.france).right, Answer.objects.filter(right=True).count()) == (["Paris"], 0)
    assert accept_answer(Answer.objects.get(given="Lyon"), 0, classroom.teacher, World.objects.all())[1] == 3
