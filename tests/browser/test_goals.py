import pytest

from tests.browser.people import LAPTOP, PHONE
from tests.browser.test_learning import CLASS_WITH_QUESTIONS

pytestmark = [pytest.mark.slow, pytest.mark.looks]
A_FULL_BOARD = """
from django.utils import timezone
from game.models import *
from tests.factories import MembershipFactory, PlayerFactory
classroom = Classroom.objects.get()
world = classroom.worlds.first()
for number in range(12):
    PlayerFactory(account=MembershipFactory(classroom=classroom).account, world=world, score=number + 1, steps=3)
Classroom.objects.update(goals_reached=12, goal_since=timezone.now())
"""


def test_a_goal_and_its_celebration_fit_the_projector_and_a_phone_in_each_language(site, person):
    class_id, code = site.python(CLASS_WITH_QUESTIONS).split()
    ann, projector = person(viewport=PHONE).sign_up("Ann", f"/join/{code}/"), person().log_in("Head")
    site.python(A_FULL_BOARD)
    for language in ("de", "es", "fr", "en"):
        site.sql(f"UPDATE game_classroom SET language = '{language}'")
        projector.page.goto(f"/teach/classes/{class_id}/projector/")
        ann.page.goto("/")
        for size in (LAPTOP, {"width": 1024, "height": 768}):
            projector.page.set_viewport_size(size)
            height = projector.page.evaluate("document.documentElement.scrollHeight")
            assert (language, height, projector.clipped_text()) == (language, 768, [])
        assert (language, ann.clipped_text()) == (language, [])
    assert projector.page.locator("[data-rank]").count() == 10
    for each in (projector, ann):
        each.sees("wants a rematch")
        each.check_access()
