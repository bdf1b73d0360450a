"""Whatever becomes of the plan, the topics and the worlds, a pupil can finish their homework."""

import pytest

from game.classes import deleting, seasons
from game.classes.creating import add_world
from game.models import ChangeSet, Homework, Question, World
from tests.factories import QuestionFactory
from tests.learning.test_homework import progress
from tests.library.files import bring, confirm
from tests.library.pages import (
    act,
    ask_at_every_step,
    ask_to_delete,
    next_question,
    plan_page,
    save_plan,
    undo,
)
from tests.questions.quiz import OWN_TOPICS

RIVERS = "topic,question,right\n" + "".join(f"Rivers,River {number}?,yes\n" for number in range(4))


@pytest.fixture
def rivers(teacher, class_world):
    confirm(bring(teacher, class_world, RIVERS))
    return OWN_TOPICS.get()


@pytest.fixture
def homework(teacher, desk, rivers):
    teacher.get(desk).submit("[data-homework]", target=3, topics=rivers.pk)
    return Homework.objects.get()


def do_homework(pupil, count):
    """Follows the card on the home page, and answers "yes". Gives the first word of each question."""
    ask_at_every_step()
    page, asked = pupil.get("/").link("Do the homework"), []
    page = page if page.menu else page.submit()
    for _ in range(count):
        page = next_question(page)
        asked.append(page.values("data-question")[0].split()[0])
        page = page.choose("answer", answer="yes")
    return asked


def other_topics(world, count=1):
    for _ in range(count):
        QuestionFactory.create_batch(3, topic=QuestionFactory(topic__world=world, right="yes").topic, right="yes")


@pytest.mark.slow
def test_its_topics_are_every_second_question_until_that_pupil_has_finished(teacher, class_world, homework, new_pupil):
    cards = "".join(f"Lake {number}?\tyes\n" for number in range(9))
    confirm(bring(teacher, class_world, cards), arrival="only")
    ann, bo = new_pupil(), new_pupil()
    assert do_homework(ann, 9) == ["River", "Lake", "River", "Lake", "River", *["Lake"] * 4]
    assert (progress(ann), do_homework(bo, 1)) == ([(3, 3)], ["River"])


@pytest.mark.slow
def test_a_large_plan_does_not_crowd_it_out(class_world, homework, pupil):
    other_topics(class_world, 8)
    do_homework(pupil, 5)
    assert progress(pupil) == [(3, 3)]


@pytest.mark.slow
@pytest.mark.parametrize("on_any_topic", [False, True])
def test_with_nothing_in_the_plan_and_questions_switched_off(
    teacher, classroom, class_world, desk, rivers, pupil, on_any_topic
):
    teacher.get(desk).submit("[data-homework]", target=3, topics=None if on_any_topic else rivers.pk)
    save_plan(plan_page(teacher, classroom), {"Rivers": "off"})
    World.objects.update(asks_questions=False)
    assert not teacher.get(desk).all("[data-obstacle]")
    assert (do_homework(pupil, 3), progress(pupil)) == (["River"] * 3, [(3, 3)])
    page = pupil.get(class_world.get_absolute_url())
    assert [page.choose("north").menu, pupil.get(page.url).choose("north").menu] == ["main", "main"]


def test_after_its_import_is_undone_and_done_again(teacher, class_world, homework, pupil):
    do_homework(pupil, 1)
    assert "some homework uses it" in undo(teacher, ChangeSet.objects.last()).text
    do_homework(pupil, 1)
    confirm(bring(teacher, class_world, RIVERS))
    do_homework(pupil, 1)
    assert (progress(pupil), OWN_TOPICS.count()) == ([(3, 3)], 1)


@pytest.mark.slow
def test_in_todays_world_even_one_that_asks_nothing_else(classroom, class_world, homework, pupil, new_pupil, worlds):
    road = add_world(classroom, worlds["road"])
    ask_at_every_step()
    assert new_pupil().start(road).choose("north").menu == "main"
    classroom.send_to(road.pk)
    pupil.get("/")  # which sends them there, the first time
    do_homework(pupil, 3)
    assert (progress(pupil), pupil.run.world) == ([(3, 3)], road)


def test_after_its_world_is_deleted(classroom, class_world, homework, pupil, worlds):
    add_world(classroom, worlds["road"])
    deleting.delete_world(class_world)
    do_homework(pupil, 3)
    assert progress(pupil) == [(3, 3)]


@pytest.mark.slow
def test_a_contest_stays_the_same_for_everyone(teacher, classroom, class_world, homework, pupil):
    other_topics(class_world)
    save_plan(plan_page(teacher, classroom), {"Rivers": "off"})
    seasons.start_contest(classroom, class_world, 30, 1)
    assert do_homework(pupil, 3) == ["Question"] * 3


@pytest.mark.slow
def test_its_topics_can_be_changed(teacher, desk, class_world, homework, pupil):
    do_homework(pupil, 1)
    other_topics(class_world)
    page = teacher.get(f"{desk}homework/{homework.pk}/")
    page.submit(topics=[each.pk for each in OWN_TOPICS.all()])
    assert progress(pupil) == [(1, 3)]
    page.submit(topics=OWN_TOPICS.last().pk)
    assert progress(pupil) == [(0, 3)]


def test_deleting_its_topic_warns_first_and_then_any_topic_counts(
    teacher, classroom, class_world, rivers, homework, pupil
):
    do_homework(pupil, 1)
    other_topics(class_world)
    page = ask_to_delete(teacher, rivers)
    assert f"The homework that {classroom.name} has" in page.text and "any topic will count" in page.text
    page.submit()
    assert (do_homework(pupil, 2), progress(pupil)) == (["Question"] * 2, [(3, 3)])


def test_deleting_one_of_its_topics_warns_and_leaves_the_others(teacher, desk, class_world, rivers, pupil):
    other_topics(class_world)
    ids = [each.pk for each in OWN_TOPICS.all()]
    teacher.get(desk).submit("[data-homework]", target=3, topics=ids)
    do_homework(pupil, 1)
    page = ask_to_delete(teacher, rivers)
    assert "ask only its other topics" in page.text
    page.submit()
    teacher.get(desk).link("right answers by").submit(target=2)
    assert (progress(pupil), sorted(Homework.objects.get().topics)) == ([(1, 2)], ids)


def test_taking_away_its_last_questions_warns_first(teacher, desk, rivers, homework):
    first, *rest = rivers.questions.all()
    assert not act(teacher, "retired", [first]).all("[data-confirm]")
    page = act(teacher, "deleted", rest)
    assert "will have nothing to ask" in page.text and Question.objects.count() == 4
    page.submit("[data-confirm]")
    assert (Question.objects.count(), Homework.objects.get().topics) == (1, [])
    assert "no question to ask" in teacher.get(desk).texts("[data-obstacle]")[0]


def test_undoing_the_deletion_puts_it_back_on_its_topic(teacher, class_world, rivers, homework, pupil):
    other_topics(class_world)
    ask_to_delete(teacher, rivers).submit()
    do_homework(pupil, 2)
    undo(teacher)
    assert (Homework.objects.get().topics, progress(pupil)) == ([rivers.pk], [(0, 3)])


@pytest.mark.slow
def test_homework_on_any_topic_is_warned_of_only_when_the_last_one_goes(teacher, desk, class_world, rivers):
    other_topics(class_world)
    teacher.get(desk).submit("[data-homework]", target=3, topics=None)
    page = ask_to_delete(teacher, OWN_TOPICS.last())
    assert "The homework" not in page.text
    page.submit()
    assert "will have nothing to ask" in ask_to_delete(teacher, rivers).text
