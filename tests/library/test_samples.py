"""The sample files, through the command."""

from io import StringIO

import pytest
from django.core.management import CommandError, call_command

from game.models import ChangeSet, Question
from tests.files.made_up import command
from tests.library.files import SAMPLES, brief
from tests.library.pages import asked_in, plan_of
from tests.questions.quiz import OWN_TOPICS

CAPITAL = ("Which city is the capital of Colombia?", "choice", "Bogotá", "Cali|Lima|Medellín")
PRIME = ("Of these numbers, which is prime?", "choice", "2|7", "15|9")
SPIDER = ("A spider is an insect.", "choice", "False", "True")
LOWEST = ("Write 9/15 in its lowest terms.", "typed", "3/5", "")
INCH = ("About how many centimetres make an inch?", "number", "2.54", "")
LOUD_SPIDER = (SPIDER[0], "choice", "FALSE", "TRUE")
ONLY_TWO = (PRIME[0], "choice", "2", "15|9")
AS_CHOICES = [(LOWEST[0], "choice", "3/5", "1/3|5/3"), (INCH[0], "choice", "2.54", "1.5|25.4")]
TYPED = [(CAPITAL[0], "typed", "Bogotá", ""), (SPIDER[0], "typed", "False", ""), LOWEST, INCH]
RIGHT_RESULTS = {
    "own.csv": [CAPITAL, PRIME, SPIDER, LOWEST, INCH],
    "own.xlsx": [CAPITAL, PRIME, LOUD_SPIDER, LOWEST, INCH],
    "moodle.gift": [CAPITAL, PRIME, SPIDER, LOWEST, INCH],
    "two-columns.csv": TYPED,
    "quizlet.txt": TYPED,
    "blooket.csv": [CAPITAL, PRIME, SPIDER, LOWEST, INCH],
    "kahoot.xlsx": [CAPITAL, PRIME, LOUD_SPIDER, *AS_CHOICES],
    "gimkit.csv": [CAPITAL, ONLY_TWO, LOUD_SPIDER, *AS_CHOICES],
    "aiken.txt": [CAPITAL, ONLY_TWO, SPIDER, *AS_CHOICES],
    "same-wording.csv": [PRIME, (PRIME[0], "choice", "13", "21|27")],
}


def imported(name, *flags):
    return command("import_sheet", "road", "questions", SAMPLES / name, *flags)


@pytest.mark.slow
@pytest.mark.parametrize("name", RIGHT_RESULTS)
def test_a_sample_gives_its_questions_once_however_often_it_is_imported(worlds, name):
    imported(name, "--dry-run")
    assert not OWN_TOPICS.exists()
    imported(name)
    assert f"0 new, 0 changed, {len(RIGHT_RESULTS[name])} unchanged" in imported(name)
    assert sorted(map(brief, Question.objects.all())) == sorted(RIGHT_RESULTS[name])
    assert ChangeSet.objects.count() == 1
    names = ["Geography", "Maths", "Science"] if name.startswith(("own", "moodle")) else [name.partition(".")[0]]
    assert plan_of(None) == dict.fromkeys(names, "now") and asked_in(worlds["road"]) == names


@pytest.mark.parametrize(("name", "unit"), [("own.csv", "cm"), ("own.xlsx", "cm"), ("moodle.gift", "")])
def test_explanations_tolerances_and_units(worlds, name, unit):
    imported(name)
    questions = Question.objects
    assert list(questions.filter(kind="number").values_list("tolerance", "unit")) == [("0.05", unit)]
    assert dict(questions.exclude(explanation="").values_list("topic__name", "explanation")) == {
        "Science": "Spiders have eight legs, and insects have six.",
        "Maths": "Divide the top and the bottom by 3.",
    }


@pytest.mark.parametrize(
    ("name", "causes"),
    [
        ("wrong-values.csv", {"Row 3": "no right answer", "Row 4": "“7” is both", "Row 5": "is not a number"}),
        (
            "wrong-values-blooket.csv",
            {"Row 4": "which is blank", "Row 5": "which answer", "Row 6": "“3/5” is both", "Row 7": "no wrong answer"},
        ),
        ("fraction-as-date.xlsx", {"Row 5": "Format the column as Text"}),
        ("moodle-mixed.gift", {"Line 31": "essay"}),
    ],
)
def test_a_faulty_sample_imports_nothing_and_names_each_cause(worlds, name, causes):
    with pytest.raises(CommandError) as refusal:
        imported(name)
    said = dict(line.split(": ", 1) for line in str(refusal.value).splitlines() if ": " in line)
    assert said.keys() == causes.keys() and all(causes[place] in said[place] for place in said)
    assert not OWN_TOPICS.exists()


def test_skipping_leaves_out_only_what_is_unsupported(worlds):
    with pytest.raises(CommandError, match="Row 6") as refusal:
        imported("wrong-values-blooket.csv", "--skip-unsupported")
    assert "Row 7" not in str(refusal.value)
    assert "Left out: Line 31: It is an essay" in imported("moodle-mixed.gift", "--skip-unsupported", "--topic", "X")
    questions = list(OWN_TOPICS.get(name="Unit 2: Revision").questions.exclude(kind="match"))
    assert len(Question.objects.get(kind="match").right) == 3
    assert list(map(brief, questions)) == [
        CAPITAL,
        SPIDER,
        ("Name the line round the middle of the Earth.", "typed", "equator|the equator", ""),
        INCH,
        ("Give a number from 10 to 20.", "number", "15", ""),
        ("In which year did people first walk on the Moon?", "number", "1969", ""),
        ("Bees gather _____ from flowers.", "choice", "nectar", "dew|sap"),
        (
            "Which is true of the set {1, 2}?",
            "choice",
            "1 + 1 = 2 is in it",
            "it holds ~100 numbers|its #1 member is 3",
        ),
        ("Simplify the ratio\n4:6.", "typed", "2:3", ""),
    ]
    assert [each.tolerance for each in questions[3:6]] == ["0.05", "5", ""]
    assert (questions[0].explanation, questions[3].replies) == ("", [])
    assert questions[0].replies == ["Medellín => The right country, at least.", "Lima => That is in Peru."]


def test_a_topic_can_be_named_and_the_rest_retired(worlds):
    imported("aiken.txt", "--topic", "Week 1")
    assert "0 new, 0 changed" not in imported("same-wording.csv", "--topic", "week 1", "--retire-rest")
    assert OWN_TOPICS.get().name == "Week 1"
    assert sorted(map(brief, Question.objects.filter(retired=False))) == sorted(RIGHT_RESULTS["same-wording.csv"])
    with pytest.raises(CommandError, match="for questions only"):
        command("import_sheet", "town", "items", SAMPLES / "own.csv", "--topic", "X")


def test_retire_rest_retires_what_a_file_leaves_out_and_deletes_nothing(class_world, tmp_path):
    file = tmp_path / "Pets.csv"
    for rows in ("cat,chat\ndog,chien", "cat,chat"):
        file.write_text(f"question,right\n{rows}\n")
        call_command("import_sheet", class_world.slug, "questions", file, "--retire-rest", stdout=StringIO())
    assert sorted(Question.objects.values_list("text", "retired")) == [("cat", False), ("dog", True)]
