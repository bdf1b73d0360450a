"""Writing the newer kinds, and adding pictures and sounds, with no JavaScript."""

import pytest

from game.media.cleaned import MB
from game.models import ChangeSet, Question
from tests.factories import QuestionFactory, TopicFactory
from tests.library.pages import edit, undo
from tests.media.samples import picture, stored_picture, stored_sound, wav
from tests.play.kinds import WITH_PARTS


@pytest.fixture
def topic(class_world):
    return TopicFactory(world=class_world)


@pytest.fixture
def write(teacher, topic):
    return lambda **fields: teacher.get(topic.get_absolute_url()).submit("[data-editor]", **fields)


@pytest.mark.slow
@pytest.mark.parametrize("kind", WITH_PARTS)
def test_each_kind_is_written_and_tried_and_the_next_begins_as_that_kind(write, teacher, kind):
    fields = WITH_PARTS[kind][0]
    page = write(kind=kind, **{name: "\r\n".join(each) if name != "text" else each for name, each in fields.items()})
    question = Question.objects.get()
    assert {name: getattr(question, name) for name in fields} == fields
    assert page.one("[name=kind] [selected]")["value"] == kind
    assert page.link("Try it").values("data-kind") == [kind]
    edit(teacher, question)
    assert ChangeSet.objects.count() == 1


def test_every_place_takes_a_file_and_saving_again_changes_nothing(write, teacher):
    write(
        text="Which?",
        wrong="none",
        explanation="So.",
        picture_file=("nucleus.png", picture()),
        picture_description="A cell",
        picture_letters="10, 20  30,40",
        sound_file=("a.wav", wav()),
        right_picture_0_file=("b.png", picture("blue")),
        right_picture_0_description="round [thing]",
        wrong_picture_2_file=("c.png", picture("green")),
        wrong_picture_2_words="green",
        explanation_picture_file=("d.png", picture("black")),
    )
    question = Question.objects.get()
    assert (question.picture, question.picture_letters, question.sound) == (
        stored_picture(),
        "10,20 30,40",
        stored_sound(),
    )
    assert question.right == [f"![round (thing)]({stored_picture('blue')})"]
    assert question.wrong == ["none", f"![]({stored_picture('green')}) green"]
    assert question.explanation == f"So.\n![]({stored_picture('black')})"
    form = teacher.get(question.get_absolute_url())
    assert form.texts("textarea:is([name=right], [name=wrong], [name=explanation])") == ["", "none", "So."]
    form.submit("[data-editor]")
    assert ChangeSet.objects.count() == 1
    edit(teacher, question, wrong_picture_0_remove="yes", sound_remove="yes", explanation="Thus.")
    changed = Question.objects.get()
    assert (changed.wrong, changed.sound, changed.explanation[:7]) == (["none", "green"], "", "Thus.\n!")
    undo(teacher)
    assert Question.objects.get().files == question.files


def test_imported_answers_keep_their_order_and_their_text(teacher, topic):
    wrong = [f"first\n![a]({stored_picture()})", "second", f"![b]({stored_picture('blue')}) third"]
    question = QuestionFactory(topic=topic, wrong=wrong, explanation=f"![]({stored_picture()}) and then\nwords")
    edit(teacher, question, text="Reworded?")
    assert ChangeSet.objects.get().changes.get().after == {"text": "Reworded?"}


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        (
            lambda: {"picture_file": ("big.png", picture() + bytes(20 * MB))},
            "“big.png” cannot be used. It is too large",
        ),
        (lambda: {"picture_file": ("a.wav", wav())}, "for a picture"),
        (lambda: {"sound_file": ("a.png", picture())}, "for a sound"),
        (lambda: {"wrong_picture_0_file": ("a.svg", b"<svg/>")}, "SVG"),
        (lambda: {"explanation_picture_letters": "here"}, "per cent from the left"),
        (lambda: {"right": ""}, "no right answer"),
    ],
)
def test_a_refusal_keeps_what_was_typed_and_the_files_that_were_good(write, fields, cause):
    typed = {"text": "Which?", "right": "this", "picture_description": "A cell", "wrong_picture_0_description": "Blue"}
    page = write(**typed | {"explanation_picture_file": ("a.png", picture("black"))} | fields())
    kept = page.form("[data-editor]")[1]
    assert cause in page.errors and not Question.objects.exists()
    assert [kept[name] for name in typed if name != "right"] == [["Which?"], ["A cell"], ["Blue"]]
    page.submit("[data-editor]", right="this", explanation_picture_letters="")
    assert Question.objects.get().files == stored_picture("black")


def test_a_colleagues_picture_survives_a_form_that_was_opened_before_it(teacher, topic):
    question = QuestionFactory(topic=topic)
    old = teacher.get(question.get_absolute_url())
    edit(teacher, question, picture_file=("a.png", picture()), explanation_picture_file=("b.png", picture("blue")))
    old.submit("[data-editor]", text="Reworded?")
    assert Question.objects.get().files.split() == [stored_picture(), stored_picture("blue")]


def test_a_card_asked_from_its_back_swaps_the_topics_languages(teacher, topic):
    edit(teacher, topic, question_language="fr", answer_language="de")
    topic.refresh_from_db()
    front, back = (QuestionFactory(topic=topic, is_reversed=each) for each in (False, True))
    assert (front.asked(topic).languages, back.asked(topic).languages) == (("fr", "de"), ("de", "fr"))


@pytest.mark.slow
def test_a_slip_in_a_pair_does_not_make_it_another_kind(write, teacher):
    write(text="Match.", right="cat => chat\r\ndog => chien")
    page = edit(teacher, Question.objects.get(), right="cat => chat\r\ndog => chien\r\nbird oiseau")
    assert "is not a pair" in page.errors and Question.objects.get().kind == "match"
