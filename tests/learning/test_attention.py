from datetime import timedelta

import pytest
from django.db.models import F
from django.utils import timezone

from game.classes.seasons import start_contest
from game.models import Answer, Classroom, Membership, Player, Season, World
from tests.factories import ClassroomFactory
from tests.learning.conftest import answer
from tests.visitors import IN_PAGE


@pytest.fixture
def concerns(teacher, desk):
    return lambda: teacher.get(desk, IN_PAGE).texts("[data-concern]")


def ago(minutes):
    return timezone.now() - timedelta(minutes=minutes)


@pytest.mark.slow
def test_missing_several(register, concerns, teacher, desk):
    r = register
    r.says("Ann", r.france, "Lyon", "Lyon", "Lyon", "Paris", "Lyon", "Lyon")
    r.says("Bo", r.france, "Paris", "Lyon", "")
    r.says("Bo", r.nile, "Amazon")
    r.says("Cy", r.nile, *["No", "No", "Nile"] * 4)
    r.says("Gone", r.nile, "", "", "")
    Membership.objects.filter(account=r["Gone"]).update(removed=True)
    assert concerns() == [
        "Cy Missed 6 of the last 10, in Rivers.",
        "Bo Missed the last 3, in Rivers, Capitals. 1 was “I don’t know”.",
    ]
    page = teacher.get(desk)
    assert "open" not in page.one("details[data-attention]")
    assert page.texts("[data-attention] summary") == ["2 pupils may need you"]
    Answer.objects.update(given_at=F("given_at") - timedelta(hours=1))
    assert concerns() == []


def test_the_open_list_does_not_say_who_was_wrong(register, pupil, teacher, desk):
    World.objects.update(question_every=1, ambush_chance=0)
    answer(pupil.start(register.world), "")
    assert "Answered a question." in teacher.get(desk).texts("tr[data-pupil]")[0]


@pytest.mark.slow
def test_stopping_counts_only_while_the_lesson_is_on(register, concerns, switch):
    for name, figures in {
        "Ann": {},
        "Bo": {"played_at": ago(4)},
        "Cy": {"played_at": ago(6), "ending": "died"},
        "Di": {"played_at": ago(3), "menu": "question"},
        "Ed": {"played_at": ago(24 * 60)},
    }.items():
        Player.objects.filter(pk=register.run_of(name).pk).update(**figures)
    assert concerns() == [
        "Bo No move for 4 min.",
        "Cy Has not started again, 6 min after their run ended.",
        "Di On the same question for 3 min.",
    ]
    Classroom.objects.update(paused=True, pause_pressed_at=ago(10))
    assert concerns() == []
    switch("resume")
    assert concerns() == []
    Classroom.objects.update(pause_pressed_at=None)
    Player.objects.filter(account=register["Ann"]).update(played_at=ago(5))
    assert concerns() == []


@pytest.mark.slow
def test_who_has_not_come_into_todays_world(register, concerns):
    register.run_of("Ann"), register["Bo"]
    Classroom.objects.update(today=register.world, today_since=ago(1))
    assert concerns() == []
    Classroom.objects.update(today_since=ago(4))
    assert concerns() == ["Not started, or away: Bo"]


@pytest.mark.slow
@pytest.mark.parametrize(("attempts", "listed"), [(1, 0), (2, 1)])
def test_a_pupil_with_no_attempt_left_needs_nobody(register, concerns, classroom, attempts, listed):
    register["Ann"]
    start_contest(classroom, register.world, 5, attempts)
    Season.objects.update(started_at=ago(10))
    Player.objects.filter(pk=register.run_of("Ann").pk).update(ending="steps", played_at=ago(5))
    assert len(concerns()) == listed


def test_playing_outside_names_no_world(register, concerns, worlds):
    other = ClassroomFactory()
    for name, world in (("Ann", worlds["road"]), ("Bo", other.worlds.get()), ("Cy", worlds["road"])):
        register.run_of(name, world)
    register.run_of("Cy")  # who has come back
    assert concerns() == [f"{name} Playing outside this class." for name in ("Ann", "Bo")]
    Player.objects.update(played_at=ago(10))
    assert concerns() == []
