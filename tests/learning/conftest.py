import csv
import io
from urllib.parse import urlencode

import pytest

from game.models import Player
from tests.factories import AnswerFactory, MembershipFactory, PlayerFactory, QuestionFactory, TopicFactory


class Register:
    """A class whose pupils are known by name, and join it with their first answer."""

    def __init__(self, classroom, world):
        self.classroom, self.world, self.accounts = classroom, world, {}
        capitals, rivers = (TopicFactory(world=world, name=name) for name in ("Capitals", "Rivers"))
        self.france = QuestionFactory(topic=capitals, text="Capital of France?", right="Paris")
        self.peru = QuestionFactory(topic=capitals, text="Capital of Peru?", right="Lima", wrong="Quito\nCusco")
        self.nile = QuestionFactory(topic=rivers, text="River of Cairo?", right="Nile")

    def __getitem__(self, name):
        if name not in self.accounts:
            joined = MembershipFactory(
                classroom=self.classroom, account__username=name, account__managed_by=self.classroom
            )
            self.accounts[name] = joined.account
        return self.accounts[name]

    def run_of(self, name, world=None):
        where = {"account": self[name], "world": world or self.world}
        return Player.objects.filter(**where).first() or PlayerFactory(**where)

    def says(self, name, question, *answers, world=None, **fields):
        run = self.run_of(name, world)
        return [AnswerFactory(player=run, question=question, given=given, **fields) for given in answers]


@pytest.fixture
def register(classroom, class_world):
    return Register(classroom, class_world)


@pytest.fixture
def learning(teacher, desk):
    return lambda query="": teacher.get(f"{desk}learning/?{query}")


def cells(page):
    return {
        (each["data-pupil"], each["data-topic"]): (int(each["data-right"]), int(each["data-asked"]))
        for each in page.all("[data-asked]")
    }


def csv_rows(page):
    return list(csv.DictReader(io.StringIO(page.content.decode("utf-8-sig"))))


def answer(page, typed):
    """Walks on to the next question, and answers it."""
    while page.menu != "question":
        page = page.play_on()
    return page.choose("answer", answer=typed) if typed else page.choose("pass")


def download_from(results_page, **choices):
    """Sends the chooser as a browser does."""
    url, fields = results_page.form("[data-download]")
    return results_page.visitor.get(f"{url}?{urlencode(fields | choices, doseq=True)}")
