"""One memory for a pupil, wherever and whenever they answer."""

from collections import Counter
from datetime import timedelta

import pytest
from django.db.models import F
from django.utils import timezone

from game.classes import deleting
from game.classes.creating import create_class
from game.models import Answer, Homework, Membership, Question, Recollection, World
from game.models.answer import pasts
from game.questions.agenda import LENGTH
from game.questions.knowledge import Knowledge
from game.turns.recollections import knowledge_of
from tests.factories import AnswerFactory, PlayerFactory, RaidFactory, plan
from tests.practice.pages import RIGHT, asked, play, reply


@pytest.fixture(autouse=True)
def ask_at_every_step(class_world):
    World.objects.update(question_every=1, ambush_chance=0, step_limit=None)


def walk(page, count, knows=True):
    texts = []
    for _ in range(count):
        texts.append(asked(page := page.choose("north")))
        page = reply(page, knows)
    return page, texts


@pytest.mark.slow
def test_runs_raids_practice_and_other_classes_share_one_memory(pupil, classroom, class_world, unit):
    topic = unit(size=9)[0].topic
    other = create_class(classroom.teacher, "Club", World.objects.get(pk=class_world.pk))
    Membership.objects.create(classroom=other, account=pupil.account)
    plan(other.worlds.get(), topic)
    run, texts = walk(pupil.start(class_world), 1)
    texts += walk(pupil.start(other.worlds.get()), 2)[1]
    texts += play(pupil.get(f"/classes/{classroom.pk}/practice/"), most=2)[1]
    raid = pupil.get(RaidFactory(world=class_world).get_absolute_url()).choose("k")
    texts.append(asked(raid))
    reply(raid)
    texts += walk(run, 3)[1]
    assert len(set(texts)) == 9


@pytest.mark.slow
def test_a_run_taken_up_on_a_later_day_asks_what_is_due_then(pupil, class_world, unit, move_clock):
    unit("Old", 3, "revisit"), unit("New", 30)
    page, texts = walk(pupil.start(class_world), 10)
    assert [each[:3] for each in texts[6:]] == ["New"] * 4
    move_clock(days=7)
    assert Counter(each[:3] for each in walk(page, 14)[1])["Old"] > 0


@pytest.mark.slow
def test_a_long_run_goes_on_to_unseen_questions(pupil, class_world, unit, monkeypatch):
    for module in ("questions.agenda", "turns.agendas"):
        monkeypatch.setattr(f"game.{module}.LENGTH", LENGTH // 15)
    unit(size=11)
    assert len(set(walk(pupil.start(class_world), 11)[1])) == 11


@pytest.mark.slow
def test_a_new_unit_is_asked_at_the_next_question(pupil, class_world, unit):
    topic = unit("Old")[0].topic
    page, _ = walk(pupil.start(class_world), 2)
    plan(class_world, topic, "revisit"), unit("New")
    assert sorted(each[:3] for each in walk(page, 2)[1]) == ["New", "Old"]


@pytest.mark.slow
def test_marking_again_is_felt_at_the_next_question(pupil, teacher, class_world, unit):
    unit(size=20)
    page, (first,) = walk(pupil.start(class_world), 1)
    Question.objects.filter(text=first).update(right=["something else"])
    page, _ = walk(page, 2)
    teacher.get("/teach/library/marks/").submit()
    assert asked(page.choose("north")) == first


def in_full(account):
    return Knowledge.of(pasts(account.answers.for_memory()))


@pytest.mark.slow
@pytest.mark.parametrize(
    "change",
    [
        lambda answers: None,
        lambda answers: answers.update(right=~F("right")),
        lambda answers: answers.update(question_id=F("question_id") + 1),
        lambda answers: answers.update(given_at=F("given_at") - timedelta(days=9)),
        lambda answers: answers.filter(pk=answers.order_by("pk")[1].pk).delete(),
        lambda answers: answers.delete(),
    ],
)
def test_what_is_kept_is_always_what_the_answers_give(pupil, class_world, unit, move_clock, change):
    first, second = unit(size=2)
    run, account = PlayerFactory(account=pupil.account, world=class_world), pupil.account
    for question, right in ((first, True), (second, False), (first, False), (first, True)):
        move_clock(days=2)
        AnswerFactory(player=run, question=question, right=right)
        assert knowledge_of(account.pk) == in_full(account)
    assert Recollection.objects.get().through == Answer.objects.latest_id()
    change(account.answers.all())
    AnswerFactory(player=run, question=second, right=True)
    assert knowledge_of(account.pk) == in_full(account)


def test_a_day_is_the_sites_and_not_utcs(pupil, class_world, unit, move_clock, settings):
    (question,), run = unit(size=1), PlayerFactory(account=pupil.account, world=class_world)
    for hour in (9, 14):
        at = timezone.now().replace(year=2030, month=1, day=7, hour=hour)
        AnswerFactory(player=run, question=question, right=True, given_at=at)
    for settings.TIME_ZONE, days in (("UTC", 1), ("Pacific/Auckland", 2)):
        assert knowledge_of(pupil.account.pk).traces[str(question.pk)].good_days == days


def homework_done(pupil):
    return pupil.get("/").values("data-homework-done")


@pytest.mark.slow
@pytest.mark.parametrize("back", [{"hours": -1}, {"days": -400}])
def test_homework_counts_the_answers_since_it_was_set_whatever_the_clock_says(
    pupil, teacher, desk, class_world, unit, move_clock, back
):
    unit()
    move_clock(hours=2)
    page, _ = walk(pupil.start(class_world), 1)
    move_clock(hours=-2)
    teacher.get(desk).submit("[data-homework]", target=5)
    assert homework_done(pupil) == ["0"]
    move_clock(**back)
    page, _ = walk(page, 2)
    assert (page.texts("[data-towards-homework]"), homework_done(pupil)) == (["Homework: 2 of 5"], ["2"])


def test_homework_counts_an_answer_that_gets_a_deleted_ones_id(pupil, new_pupil, class_world, unit):
    (question,), leaver = unit(size=1), new_pupil().account
    last = AnswerFactory(player=PlayerFactory(account=leaver, world=class_world), question=question)
    Homework.objects.create(world=class_world, target=5, due=timezone.localdate())
    deleting.delete_from_class(leaver.memberships.get())
    run = PlayerFactory(account=pupil.account, world=class_world)
    AnswerFactory(id=last.pk, player=run, question=question, given=RIGHT)
    assert homework_done(pupil) == ["1"]
