"""What fills a goal, and that a reached one stays reached."""

from datetime import datetime, timedelta
from importlib import import_module
from types import SimpleNamespace
from zoneinfo import ZoneInfo

import pytest
from django.apps import apps
from django.db import connection
from django.urls import reverse

from game.classes import deleting, joining
from game.dice import QuickDice
from game.goals.filling import update_goal
from game.models import Account, Answer, Classroom, Membership, Question
from game.questions.generators import GENERATORS
from tests.factories import AccountFactory, AnswerFactory, PlayerFactory, RaidFactory, WorldFactory
from tests.raids.conftest import say


def state(classroom):
    """The goals reached, and the present one's figures."""
    classroom = Classroom.objects.get(pk=classroom.pk)
    filling = update_goal(classroom)
    return classroom.goals_reached, filling.done, filling.target


def test_a_question_counts_once_on_each_of_the_sites_days(classroom, pupil, learn, settings):
    settings.TIME_ZONE = "Australia/Sydney"
    morning = datetime(2025, 3, 3, 9, tzinfo=ZoneInfo("Australia/Sydney"))
    learn(pupil, 9, right=False)
    for hours in (0, 5, 14):  # midnight in Greenwich falls among these
        learn(pupil, 3, question_id=999, given_at=morning + timedelta(hours=hours))
    assert state(classroom) == (0, 1, 60)
    learn(pupil, 1, question_id=999, given_at=morning + timedelta(hours=15))
    assert state(classroom) == (0, 2, 60)


@pytest.mark.slow
@pytest.mark.parametrize("key", GENERATORS)
def test_any_one_level_of_a_maths_topic_is_enough(classroom, class_world, pupil, new_pupil, learn, key):
    """Twenty right answers, a lesson's worth, give at least 8 points. A sum that is repeated adds nothing."""
    new_pupil()
    for level in range(1, len(GENERATORS[key].levels) + 1):
        dice = QuickDice(key)
        recipes = [GENERATORS[key].ask(level, dice, class_world.odds).recipe for _ in range(20)]
        for recipe in recipes:
            learn(pupil, 2, question_id=None, level=level, recipe=recipe)
        assert state(classroom)[1] == len(set(map(repr, recipes))) >= 8, level
        Answer.objects.all().delete()


@pytest.mark.slow
def test_raids_starters_and_practice_fill_it(classroom, class_world, teacher, desk, pupil, unit):
    unit(right="Right", wrong="Wrong")
    say(pupil.get("/").link("Practise"))
    teacher.get(desk).submit("[data-starter]", count=2)
    say(pupil.get("/").link("Do the starter"))
    say(pupil.get(RaidFactory(world=class_world).get_absolute_url()).choose("k"))
    assert state(classroom) == (0, 3, 60)


@pytest.mark.slow
def test_keen_pupils_cannot_fill_it_but_four_fifths_can_without_reaching_the_cap(classroom, new_pupil, learn):
    pupils = [new_pupil() for _ in range(5)]
    for pupil in pupils[:2]:
        learn(pupil, 400)
    assert state(classroom) == (0, 200, 300)
    Answer.objects.all().delete()
    for pupil, right in zip(pupils, (95, 90, 75, 39), strict=False):
        learn(pupil, right)
    assert state(classroom) == (0, 299, 300)
    learn(pupils[3], 1)
    assert state(classroom) == (1, 0, 300)


def test_only_present_pupils_count_and_only_in_the_classs_worlds(classroom, teacher, new_pupil, learn):
    ann, removed, assistant = new_pupil(), new_pupil(), new_pupil(is_staff=True)
    Membership.objects.filter(account=removed.account).update(removed=True)
    for each in (ann, removed, assistant, teacher):
        learn(each, 7)
    learn(ann, 20, world=WorldFactory())
    assert state(classroom) == (0, 7, 60)


def test_a_class_with_no_pupils_reaches_nothing(classroom):
    assert state(classroom) == (0, 0, 60)


def test_two_requests_at_once_reach_one_goal(classroom, pupil, learn):
    learn(pupil, 100)
    first, second = (Classroom.objects.get(pk=classroom.pk) for _ in range(2))
    update_goal(first)
    learn(pupil, 5)
    assert (update_goal(second).done, second.goals_reached, second.goal_since) == (5, 1, first.goal_since)


def test_answers_from_before_the_upgrade_do_not_count(classroom, pupil, learn):
    learn(pupil, 100)
    import_module("game.migrations.0025_class_goals").begin_first_goals(apps, SimpleNamespace(connection=connection))
    learn(pupil, 2)
    assert state(classroom) == (0, 2, 60)


CHANGES = {
    "world deleted": lambda it: deleting.delete_world(it.classroom.worlds.get()),
    "account deleted": lambda it: deleting.delete_accounts(Account.objects.filter(pk=it.pupil.pk)),
    "pupil deleted": lambda it: deleting.delete_from_class(Membership.objects.get(account=it.pupil)),
    "pupil removed": lambda it: it.teacher.post(f"{it.desk}pupils/{it.pupil.pk}/act/", {"action": "remove"}),
    "pupil joins": lambda it: joining.join(it.classroom, AccountFactory()),
    "list added": lambda it: it.teacher.post(f"{it.desk}roster/", {"names": "Listed Pupil"}).submit(),
}


@pytest.mark.parametrize("change", CHANGES)
def test_a_full_goal_is_kept_even_if_nobody_has_seen_it(classroom, teacher, desk, pupil, learn, change):
    learn(pupil, 60)
    CHANGES[change](SimpleNamespace(classroom=classroom, teacher=teacher, desk=desk, pupil=pupil.account))
    assert Classroom.objects.get(pk=classroom.pk).goals_reached == 1
    assert state(classroom)[:2] == (1, 0)


def test_a_full_goal_outlasts_marking_again(classroom, class_world, teacher, pupil, learn, unit):
    (question,) = unit(size=1, right="Lyon")
    AnswerFactory(player=PlayerFactory(account=pupil.account, world=class_world), question=question, given="Lyon")
    learn(pupil, 59)
    Question.objects.filter(pk=question.pk).update(right=["Paris"])
    page = teacher.get(reverse("mark_again"))
    page.submit(answer=page.one("[name=answer]")["value"])
    assert (Answer.objects.filter(right=True).count(), state(classroom)) == (59, (1, 0, 60))


def test_an_archived_class_keeps_its_goals_and_next_years_starts_afresh(classroom, teacher, desk, pupil, learn):
    learn(pupil, 60)
    update_goal(classroom)
    learn(pupil, 9)
    teacher.get(f"{desk}year/").submit(name="8B", archive="on")
    copy = Classroom.objects.get(name="8B")
    joining.join(copy, pupil.account)
    assert (state(classroom), state(copy)) == ((1, 9, 60), (0, 0, 60))
    assert pupil.get("/").values("data-goal-done") == ["0"]
