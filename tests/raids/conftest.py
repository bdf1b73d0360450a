from datetime import timedelta

import pytest
from django.db.models import F

from game.models import Classroom, Raid, Raider
from tests.factories import QuestionFactory, RaidFactory, TopicFactory


@pytest.fixture
def questions(class_world):
    topic = TopicFactory(world=class_world, name="Capitals")
    lands = ("France", "Peru", "Chad", "Laos")
    return [QuestionFactory(topic=topic, text=f"Capital of {land}?", right="Right", wrong="Wrong") for land in lands]


@pytest.fixture
def pupils(new_pupil):
    return [new_pupil() for _ in range(3)]


@pytest.fixture
def raid(class_world, questions, pupils):
    return RaidFactory(world=class_world)


@pytest.fixture
def pages(raid, pupils):
    """A Knight, a Healer and a Wizard, each at a first question."""
    joined = [pupil.get(raid.get_absolute_url()).choose(role) for pupil, role in zip(pupils, "khw", strict=True)]
    raid.refresh_from_db()
    return joined


@pytest.fixture
def projector(teacher, desk):
    return lambda: teacher.get(f"{desk}projector/")


@pytest.fixture
def control(teacher, desk):
    def press(action):
        page = teacher.get(desk).submit("[data-raid-controls]", action=action)
        return page.submit() if action == "close" else page

    return press


def say(page, text="Right", **options):
    return page.choose(page.one(f'[data-answer="{text}"]')["value"], **options)


def again(page):
    return page.visitor.get(page.url)


def time_passes(**length):
    for model, names in (
        (Raid, ("played_at", "paused_at")),
        (Raider, ("active_at",)),
        (Classroom, ("pause_pressed_at",)),
    ):
        model.objects.update(**{name: F(name) - timedelta(**length) for name in names})
