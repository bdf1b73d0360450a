"""Which sounds a turn's reply asks for, and who can turn them off."""

import pytest

from game.models import Account, Classroom, Player, World
from tests.factories import QuestionFactory
from tests.play.test_quest import signposted
from tests.play.test_scene import duel
from tests.play.test_stage import at_the_door
from tests.practice.pages import follow
from tests.visitors import IN_PAGE
from tests.web.test_queries import READS, queries

pytestmark = pytest.mark.usefixtures("worlds")


def heard(page, choice, **fields):
    return " ".join(page.choose(choice, headers=IN_PAGE, **fields).values("data-sounds"))


@pytest.fixture
def listener(player):
    Account.objects.update(sounds=True)
    return player


def test_sounds_are_off_until_the_pupil_asks_and_asking_costs_no_turn(player):
    page = duel(player, power=0)
    assert ("checked" in page.one("#sounds"), heard(page, "attack")) == (False, "")
    for _twice in range(2):
        assert "checked" in page.submit("#sound-switch", sounds="on", headers=IN_PAGE).one("#sounds")
    page = player.get(page.url)
    assert (page.turn, heard(page, "attack").split()[0]) == (2, "blow")
    page.submit("#sound-switch", sounds=None)
    assert not Account.objects.get().sounds


@pytest.mark.slow
@pytest.mark.parametrize(
    ("move", "sparks", "foe", "sounds"),
    [
        ("attack", 0, {}, "blow hurt"),
        ("attack", 1, {}, "spark hurt"),
        ("defend", 0, {}, "block"),
        ("attack", 0, {"hp": 1, "experience": 0}, "blow win"),
        ("attack", 0, {"hp": 1, "experience": 10}, "blow level"),
    ],
)
def test_the_sounds_of_a_fight(listener, move, sparks, foe, sounds):
    assert heard(duel(listener, sparks, **foe), move) == sounds


def test_a_catch(listener):
    World.objects.update(search_below=11)
    page = listener.start("wilds").choose("search")
    Player.objects.update(foe=listener.run.foe | {"hp": 1})
    assert heard(page, "catch") == "catch"


@pytest.mark.slow
def test_a_boss_and_the_bell(listener):
    World.objects.update(asks_questions=False)
    door = at_the_door(listener, steps=20)
    assert heard(door, "barge") == "boss"
    Player.objects.update(foe=listener.run.foe | {"hp": 1})
    assert heard(listener.get(door.url), "attack") == "bell"


def test_a_refused_choice_and_a_reload_make_no_sound(listener):
    page = duel(listener, power=0)
    assert heard(page, "attack")
    assert (heard(page, "attack"), listener.get(page.url, IN_PAGE).values("data-sounds")) == ("", [])


@pytest.mark.parametrize("answer", ["Paris", "Rome"])
def test_a_wrong_answer_sounds_the_same_as_a_right_one(listener, answer):
    World.objects.update(question_every=1)
    page = signposted(listener, "campfire").choose("north")
    (interruption,) = listener.run.interruptions
    interruption["notes"]["asked"] |= {"kind": "typed", "choices": [], "right": ["Paris"]}
    Player.objects.update(interruptions=[interruption])
    assert heard(page, "answer", answer=answer) == "answer"


@pytest.mark.slow
def test_a_teacher_silences_the_very_next_turn_with_no_query(pupil, teacher, classroom, class_world):
    Account.objects.update(sounds=True)
    World.objects.update(start_health=200)
    page = pupil.start(class_world).choose("descend")
    Classroom.objects.update(silent=True)
    replies = []
    read = queries(lambda: replies.append(page.choose("attack", headers=IN_PAGE)) or replies[0]).count("SELECT")
    assert (read, replies[0].values("data-sounds"), replies[0].values("data-silenced")) == (READS, [], [""])
    page = pupil.get(page.url)
    assert ("disabled" in page.one("#sounds"), "hidden" in page.one("#why-silent")) == (True, False)
    assert "disabled" not in teacher.start(class_world).one("#sounds")


def test_a_silent_class_is_silent_in_public_worlds_too(pupil):
    Classroom.objects.update(silent=True)
    page = pupil.start("town")
    assert "disabled" in page.submit("#sound-switch", sounds="on", headers=IN_PAGE).one("#sounds")
    assert "disabled" in pupil.get(page.url).one("#sounds")


@pytest.mark.slow
@pytest.mark.parametrize(
    ("silent", "answer", "sounds"), [(False, "yes", "answer win"), (False, "no", "answer"), (True, "yes", "")]
)
def test_practice_has_sounds(pupil, class_world, silent, answer, sounds):
    QuestionFactory(topic__world=class_world, right="yes", wrong="")
    Account.objects.update(sounds=True)
    Classroom.objects.update(silent=silent)
    page = follow(pupil.get("/"), "data-practice-link")
    assert ("disabled" in page.one("#sounds")) == silent
    assert heard(page, "answer", answer=answer) == sounds
