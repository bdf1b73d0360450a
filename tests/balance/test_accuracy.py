"""Bots answer the plan's questions as well as they are told to."""

import json

import pytest

from tests.admin.pages import edit
from tests.factories import QuestionFactory
from tests.files.made_up import command


@pytest.fixture
def question(class_world):
    return QuestionFactory(topic__world=class_world)


@pytest.mark.slow
def test_simulate_takes_an_accuracy(class_world, question):
    def simulated(world, accuracy):
        arguments = ["--role", "knight", "--runs", 6, "--accuracy", accuracy, "--json"]
        return json.loads(command("simulate", world, *arguments))[0]

    none, every = simulated(class_world.slug, 0), simulated(class_world.slug, 100)
    assert every["mean_score"] > none["mean_score"] + 60 and every["mean_questions"] > 30 and every["won"] == 0
    assert simulated("adventure", 100)["mean_questions"] == 0


@pytest.mark.slow
def test_the_balance_preview_takes_an_accuracy(teacher, class_world, question, small_previews):
    def score(accuracy):
        page = edit(
            teacher, class_world, _preview="", accuracy=accuracy, step_limit=10, question_every=1, question_score=50
        )
        assert page.values("data-accuracy") == [accuracy.rstrip("%")]
        return int(page.texts(".study-columns tbody tr:first-child td")[-1])

    assert score("100%") > score("0") + 300
    assert "less than or equal to 100" in edit(teacher, class_world, _preview="", accuracy=101).errors
