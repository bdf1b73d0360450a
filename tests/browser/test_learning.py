import re

import pytest
from playwright.sync_api import expect

from tests.browser.people import PHONE

pytestmark = pytest.mark.slow
CLASS_WITH_QUESTIONS = """
from game.classes.creating import add_world, create_class
from game.models import *
from tests.factories import TopicFactory
classroom = create_class(Account.objects.get(username="Head"), "7B", World.objects.get(slug="road"))
add_world(classroom, World.objects.get(slug="wilds"))
world = classroom.worlds.first()
World.objects.filter(pk=world.pk).update(ambush_chance=0, question_every=1)
topic = TopicFactory(world=world, name="Capitals")
Question.objects.create(topic=topic, text="Capital of France?", right="Paris")
print(classroom.pk, classroom.code)
"""
A_LONG_YEAR = r"""
from game.models import *
from tests.factories import TopicFactory
run = Player.objects.get()
for number in range(30):
    topic = TopicFactory(world=run.world, name=f"{number} " + "Wide words " * 5)
    for given in ("Right", "A long wrong answer " * 20):
        text = r"\(\frac{1}{\frac{2}{3}}\)" + given[:5] + " A long\nquestion" * 100
        question = Question.objects.create(topic=topic, text=text, right="Right")
        asked = dict(topic_id=topic.pk, topic=topic.name, question_id=question.pk, text=text)
        run.answers.create(account=run.account, world=run.world, given=given, right=given == "Right", **asked)
"""


@pytest.fixture
def lesson(site, person):
    class_id, code = site.python(CLASS_WITH_QUESTIONS).split()
    teacher, ann = person().log_in("Head"), person(viewport=PHONE).sign_up("Ann", f"/join/{code}/")
    teacher.page.goto(f"/teach/classes/{class_id}/")
    teacher.click("Send everyone in")
    ann.sees("Pick a role")  # with no click
    ann.send()
    return teacher, ann


def test_pause_and_todays_world_reach_an_idle_screen(lesson):
    teacher, ann = lesson
    ann.choose("north")
    ann.page.fill("#answer", "Par")
    teacher.click("Pause everyone")
    ann.sees("Your run is safe")
    teacher.click("Resume")
    expect(ann.page.locator("#answer")).to_have_value("Par")
    teacher.page.select_option("[data-today] select", index=1)
    teacher.click("Send everyone in")
    ann.sees("Pick a companion")
    teacher.click("Pause everyone")
    expect(ann.page.locator("[data-notice]")).to_contain_text("has paused the game")
    teacher.click("Resume")
    ann.sees("Pick a companion")


def test_from_a_missed_question_to_homework_done(lesson):
    teacher, ann = lesson
    teacher.unfold("homework")
    teacher.page.click("text=Choose its topics")
    teacher.page.get_by_role("checkbox", name="Capitals").check()
    teacher.page.fill("[name=target]", "5")
    teacher.click("Set homework")
    teacher.page.click("[data-attention] summary")
    for _ in range(5):
        ann.choose("north")
        ann.page.fill("#answer", "Paname")
        ann.turn(lambda: ann.page.press("#answer", "Enter"))
        ann.choose("continue")
    expect(teacher.page.locator("[data-concern]")).to_contain_text("Ann Missed the last 5")
    expect(teacher.page.locator("[data-concern]")).to_be_visible()  # an update does not fold it
    teacher.check_access()
    for step in ("See what they learnt", "Ann", "Back to the class’s learning", "All its answers"):
        teacher.click(step)
        teacher.check_access()
    teacher.click("Put it on the projector")
    teacher.click("Show the answer")
    teacher.check_access()
    teacher.click("Finish")
    teacher.click("Learning")
    teacher.click("All its answers")
    with teacher.page.expect_navigation():
        teacher.page.get_by_role("button", name="Accept this one too").dblclick()
    teacher.sees("5 past answers are marked again")
    ann.page.goto("/")
    ann.sees("5 of 5 right answers")
    ann.check_access()


@pytest.mark.parametrize("paper", ["A4", "Letter"])
def test_the_fullest_sheet_prints_on_one_page(site, lesson, paper):
    teacher, _ = lesson
    site.python(A_LONG_YEAR)
    teacher.click("See what they learnt")
    teacher.click("Ann")
    teacher.sees("Still missed")
    assert len(re.findall(rb"/Type /Page\b", teacher.page.pdf(format=paper))) == 1
