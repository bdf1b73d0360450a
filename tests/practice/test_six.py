import pytest

from tests.factories import AnswerFactory, PlayerFactory, QuestionFactory, RaidFactory, plan
from tests.practice.pages import RIGHT
from tests.visitors import IN_PAGE


@pytest.fixture
def six(teacher, desk):
    return lambda: teacher.get(desk).link("No devices?")


@pytest.mark.slow
def test_half_are_new_and_half_are_what_the_class_missed(six, new_pupil, class_world, unit, move_clock):
    old = unit("Forces", 9, "revisit")
    unit()
    for number in range(4):
        run = PlayerFactory(account=new_pupil().account, world=class_world)
        for place, question in enumerate(old):
            is_missed = place in (2, 4, 6) if number else place == 0
            AnswerFactory.create_batch(1 if number else 5, player=run, question=question, right=not is_missed)
    move_clock(days=7)
    texts = six().values("data-question")
    assert (sorted(texts[1::2]), {each[:5] for each in texts[::2]}) == (["Forces 2", "Forces 4", "Forces 6"], {"Cells"})


def test_paper_and_projector_have_the_same_six_and_answers_wait_to_be_asked_for(six, teacher, class_world, unit):
    unit()
    plan(class_world, "times", "revisit")
    sheet = six()
    texts = sheet.values("data-question")
    assert (len(set(texts)), len(sheet.texts("[data-key] li")), sheet.texts("[data-key] li")[0]) == (6, 6, RIGHT)
    screen = sheet.submit()
    assert teacher.get(sheet.url).values("data-question") == screen.values("data-question") == texts
    assert RIGHT not in screen.html
    shown = screen.submit(revealed="yes")
    assert [each.removeprefix("✓ ") for each in shown.texts("[data-right-answer]")] == sheet.texts("[data-key] li")
    assert not shown.submit(finish="").all("[data-six]")


@pytest.mark.slow
def test_the_key_has_the_letter_of_each_right_choice(six, unit):
    unit(wrong="no\nnever\nperhaps")
    sheet = six()
    rights = [each for each in sheet.texts(".six ul li") if RIGHT in each]
    assert sheet.texts("[data-key] li") == rights and len(set(rights)) > 1


@pytest.mark.slow
def test_a_class_that_never_logs_in_gets_other_questions_on_request_and_on_another_day(six, unit, move_clock):
    unit(size=40)
    sheet = six()
    first = set(sheet.values("data-question"))
    assert not first & set(sheet.link("Other questions").values("data-question"))
    move_clock(days=1)
    assert set(six().values("data-question")) != first


@pytest.mark.slow
def test_a_question_too_long_for_the_page_comes_last(six, unit):
    QuestionFactory(topic=unit(size=6)[0].topic, text="word " * 100)
    assert max(map(len, six().values("data-question"))) < 10


def test_an_address_reaches_no_question_outside_the_plan(teacher, desk, unit):
    assert "nothing to ask yet" in teacher.get(f"{desk}six/").text
    unit(size=1)
    theirs = QuestionFactory(text="Somebody else’s")
    for page in (
        teacher.get(f"{desk}six/?chosen=1.0.{theirs.pk}"),
        teacher.post(f"{desk}six/projector/", {"chosen": f"1.0.{theirs.pk}"}),
    ):
        assert page.values("data-question") == ["Cells 0"]


@pytest.mark.slow
def test_six_that_have_left_the_plan_give_way_to_a_raid(six, teacher, class_world, unit):
    topic, raid = unit()[0].topic, RaidFactory(world=class_world)
    screen = six().submit()
    plan(class_world, topic, "off"), unit("Forces")
    watch = teacher.get(screen.url).one("[hx-get*='projector/raid']")["hx-get"]
    assert f"showing={raid.pk}-" in watch and "HX-Refresh" not in teacher.get(watch, IN_PAGE).headers
