"""Reports, the projector and marking again, for answers that have parts."""

import pytest

from game.models import Answer
from game.questions.kinds import kind_of
from tests.factories import QuestionFactory
from tests.learning.conftest import csv_rows
from tests.library.pages import edit
from tests.media.samples import stored_picture, stored_sound, wav
from tests.play.kinds import WITH_PARTS


@pytest.fixture
def answered(register):
    def make(kind, *answers, **fields):
        question = QuestionFactory(
            topic=register.nile.topic, kind=kind, **{"right": [], **WITH_PARTS[kind][0], **fields}
        )
        asked = question.asked(question.topic)
        for number, posted in enumerate(answers):
            run = register.run_of(f"Pupil {number}")
            whose = {"account_id": run.account_id, "world_id": run.world_id, "player_id": run.pk}
            Answer.to(asked, kind_of(asked).read(asked, posted), **whose).save()
        return question

    return make


def marks():
    return list(Answer.objects.order_by("pk").values_list("right", flat=True))


@pytest.mark.slow
@pytest.mark.parametrize(("kind", "part"), [("several", "Whale"), ("order", "2"), ("match", "B"), ("gaps", "2")])
def test_reports_and_the_projector_name_the_commonest_wrong_part(answered, learning, teacher, desk, kind, part):
    _fields, right, wrong = WITH_PARTS[kind]
    answered(kind, wrong, wrong, right, [])
    report = learning().link("All its answers")
    assert learning().values("data-commonest-part") == report.values("data-commonest-part") == [part]
    assert "(2 of 4)" in report.texts("[data-commonest-part]")[0] and report.values("data-times")[0] == "2"
    screen = report.submit("[data-to-projector]")
    assert not screen.all("[data-right-answer], [data-commonest-part]") and "été" not in screen.html
    screen = screen.submit(".controls", revealed="yes")
    assert {"3 ×", "1 ×"} <= set(screen.texts("[data-right-answer] b")) and "hiver" not in screen.html
    assert wrong[-1] in csv_rows(teacher.get(f"{desk}answers.csv"))[0]["given"]


@pytest.mark.slow
@pytest.mark.parametrize(
    ("kind", "correction"),
    [
        ("several", {"right": "Bat", "wrong": "Whale\nTrout"}),
        ("order", {"right": "1066\n1789\n1492"}),
        ("match", {"right": "B => wall\nA => nucleus", "wrong": "membrane"}),
        ("gaps", {"text": "Ils {{sont|~est}} en {{hiver}}."}),
    ],
)
def test_a_correction_marks_past_answers_again(answered, teacher, kind, correction):
    _fields, right, wrong = WITH_PARTS[kind]
    question = answered(kind, wrong, right)
    offer = edit(teacher, question, **correction).link("Mark them again")
    assert marks() == [False, True]
    offer.submit("[data-mark-again]")
    assert marks() == [True, False]


def test_answers_from_before_a_change_of_kind_are_not_marked_again_unasked(register, teacher):
    register.says("Ann", register.peru, "Lima")
    edit(teacher, register.peru, kind="several").link("Mark them again").submit("[data-mark-again]")
    assert marks() == [True]


@pytest.mark.slow
def test_one_gaps_spelling_can_be_accepted(answered, learning):
    question = answered("gaps", ["sont", "vacances"], ["est", "Vacances"], ["sont", "hiver"])
    report = learning().link("All its answers")
    assert not report.all('[data-given="est"] form')
    report.submit('[data-given="Vacances" i] form')
    question.refresh_from_db()
    assert question.text.lower() == "ils {{sont|~est}} en {{été|vacances}}." and marks() == [True, False, False]


@pytest.mark.slow
def test_the_six_for_a_room_have_their_lists_and_a_key(register, answered, teacher, desk):
    for each in (register.france, register.peru):
        each.delete()
    for kind in WITH_PARTS:
        answered(kind)
    sheet = teacher.get(f"{desk}six/")
    questions, key = " ".join(sheet.texts(".six")), " ".join(sheet.texts("[data-key] li"))
    assert "été" not in questions and all(each in questions for each in ("est", "wall", "1492", "Trout"))
    assert all(each in key for each in ("1 sont ; 2 été", "A nucleus ; B membrane", "1 1066 ; 2 1492", "Whale"))
    assert "Trout" not in key


@pytest.mark.slow
@pytest.mark.parametrize("change", ["sound", "letters"])
def test_a_report_plays_its_sound_and_another_sound_or_letter_makes_another_question(
    answered, learning, teacher, change
):
    files = {"picture": stored_picture(), "picture_letters": "10,10", "sound": stored_sound()}
    question = answered("several", ["Bat"], text="", **files)
    assert files["sound"] in learning().one(".missed-text audio")["src"]
    changed = {"sound_file": ("a.wav", wav(1600))} if change == "sound" else {"picture_letters": "80,80"}
    offer = edit(teacher, question, right="Bat", wrong="Whale", **changed).link("Mark them again")
    assert ["checked" in each for each in offer.all("[name=answer]")] == [False]
