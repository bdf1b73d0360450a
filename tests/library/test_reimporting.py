"""Importing again keeps what a teacher has added since, and overwrites only the same question."""

import pytest

from game.models import Question
from tests.library.files import bring, confirm
from tests.library.pages import edit
from tests.media.samples import picture


@pytest.fixture
def load(teacher, class_world):
    def import_it(sheet):
        confirm(bring(teacher, class_world, sheet, "unit.csv"))
        return list(Question.objects.order_by("pk"))

    return import_it


def stored():
    return list(Question.objects.order_by("pk").values())


@pytest.mark.parametrize(
    ("row", "edits"),
    [
        ("Mammals?,Bat,Whale,Trout,", {"kind": "several"}),
        ("Say it.,je suis grand,,,", {"kind": "order"}),
        ("Cat?,chat,,chien,So.", {"explanation_picture_file": ("a.png", picture())}),
        ("Cat?,chat,,chien,", {"wrong_picture_0_file": ("a.png", picture())}),
        ("En {{été}} et {{hiver}}.,,,,", {"text": "En {{été|vacances}} et {{hiver|automne}}."}),
    ],
    ids=range(5),
)
def test_the_same_sheet_changes_nothing(load, teacher, row, edits):
    (question,) = load(sheet := f"question,right 1,right 2,wrong,explanation\n{row}")
    imported = stored()
    edit(teacher, question, **edits)
    edited = stored()
    load(sheet)
    assert stored() == edited != imported


def test_questions_that_are_worded_alike_keep_their_pictures(load, teacher):
    sheet = "question,right\nWhat is this?,cat\nWhat is this?,dog"
    for question, colour in zip(load(sheet), ("red", "blue"), strict=True):
        edit(teacher, question, picture_file=("a.png", picture(colour)))
    assert [bool(each.picture) for each in load(sheet)] == [True, True]


@pytest.mark.parametrize(("sentence", "count"), [("je mange une pomme", 2), ("je suis grande", 1)])
def test_an_order_is_corrected_only_by_one_that_is_mostly_the_same(load, sentence, count):
    load("kind,question,right\norder,Say it.,je suis grand")
    questions = load(f"kind,question,right\norder,Say it.,{sentence}")
    assert (len(questions), questions[-1].right) == (count, sentence.split())
