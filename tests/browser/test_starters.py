"""A starter, and six questions, in a real browser."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.people import LAPTOP

pytestmark = pytest.mark.slow

CLASS = """
from game.classes.creating import create_class
from tests.factories import *
classroom = create_class(Account.objects.get(username="Head"), "7B", World.objects.get(slug="quest"))
topic = TopicFactory(world=classroom.worlds.get())
for number in range(8):
    choices = [f"{{letter}} {{'cell wall ' * {choice_words}}}".strip() for letter in "RSTUVW"[:{choices}]]
    text = f"{{number}}. {{'Which part? ' * {words}}}".strip()
    QuestionFactory(topic=topic, text=text, right=choices[0], wrong="\\n".join(choices[1:]))
MembershipFactory(classroom=classroom, account__username="Ann")
"""
DESK = "/teach/classes/1/"


def test_a_key_that_is_repeated_does_not_answer_the_next_question(site, person):
    site.python(CLASS.format(words=1, choices=4, choice_words=0))
    teacher, ann = person().log_in("Head"), person().log_in("Ann")
    teacher.page.goto(DESK)
    teacher.click("Begin the starter")
    teacher.click("Show it on the projector")
    ann.follow("[data-starter-link]")  # it comes to her open page by itself
    right = ann.page.locator("[data-answer=R]")
    key = right.get_attribute("data-key")
    ann.turn(lambda: ann.page.keyboard.press(key))
    ann.page.keyboard.press(key)
    expect(ann.page.locator(".echo")).to_be_visible()
    right.focus()
    ann.turn(lambda: ann.page.keyboard.down("Enter"))
    for _ in range(30):
        ann.page.keyboard.down("Enter")  # held
        ann.page.wait_for_timeout(40)
    expect(teacher.page.locator("[data-starter-done='2']")).to_be_visible()
    assert site.sql("SELECT COUNT(*) FROM game_answer") == [(2,)]


@pytest.mark.looks
@pytest.mark.parametrize(("words", "choices", "choice_words"), [(6, 4, 1), (10, 4, 4), (24, 4, 9), (40, 6, 11)])
def test_six_questions_fit_one_page_and_all_but_the_longest_one_screen(site, person, words, choices, choice_words):
    site.python(CLASS.format(words=words, choices=choices, choice_words=choice_words))
    teacher = person().log_in("Head")
    teacher.page.goto(f"{DESK}six/")
    for paper in ("A4", "Letter"):
        assert len(re.findall(rb"/Type\s*/Page\b", teacher.page.pdf(format=paper))) == 1
    teacher.click("Put them on the projector")
    teacher.click("Show the answers")
    bottom = teacher.page.evaluate("document.querySelector('#finish').getBoundingClientRect().bottom")
    assert bottom <= LAPTOP["height"] or choices == 6
