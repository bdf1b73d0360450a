"""Files last as long as something uses them, and travel with their questions."""

from io import BytesIO

import pytest
from django.core.management import CommandError

from game.library.exporting import FORMATS
from game.media import exporting
from game.media.storing import Uploader
from game.media.sweeping import delete_unused
from game.models import MediaFile, Question, Topic, World
from game.worlds.changes import values_of
from game.worlds.dumps import InvalidWorld
from game.worlds.world_files.unpacking import unpack_world
from game.worlds.world_files.writer import write_world
from tests.factories import AccountFactory, ClassroomFactory, QuestionFactory, TopicFactory
from tests.files.made_up import command
from tests.library.files import bring, confirm
from tests.library.pages import act, edit, share, undo
from tests.media.samples import picture, stored_picture, stored_sound, unzipped, zipped
from tests.play.kinds import WITH_PARTS
from tests.visitors import TestVisitor


@pytest.fixture
def topic(class_world):
    return TopicFactory(world=class_world, name="Cells", question_language="fr", answer_language="en", is_heard=True)


@pytest.fixture
def question(topic):
    return QuestionFactory(
        topic=topic,
        text="Which?",
        picture=stored_picture("red", (200, 150), "JPEG"),
        picture_description="A cell",
        picture_letters="10,20 30,40",
        sound=stored_sound(),
        right=[f'![round]({stored_picture("blue")} "5,5") this'],
        wrong=["none"],
        explanation=f"So.\n![]({stored_picture('green')})",
        is_reversed=True,
    )


def files():
    return {name: bytes(data) for name, data in MediaFile.objects.values_list("name", "data")}


def contents():
    settings = ("name", "question_language", "answer_language", "is_heard")
    questions = [values_of(each) | {"topic_id": None} for each in Question.objects.all()]
    return questions, list(Topic.objects.written().values_list(*settings)), files()


def start_again():
    Topic.objects.written().delete()
    MediaFile.objects.all().delete()


def test_a_deleted_questions_files_wait_a_month_for_an_undo(teacher, question, move_clock):
    before = files()
    act(teacher, "deleted", [question])
    move_clock(days=29)
    assert delete_unused() == 0
    undo(teacher)
    move_clock(days=400)
    assert delete_unused() == 0 and files() == before and Question.objects.get().files == question.files
    act(teacher, "deleted", [question])
    move_clock(days=31)
    assert delete_unused() == 4 and not files()
    assert "is back, but is not asked" in undo(teacher).text
    back = Question.objects.get()
    assert (back.files, back.retired, back.right, back.field_errors()) == ("", True, ["[round] this"], {})


def test_an_old_edit_is_not_undone_to_a_picture_that_has_gone(teacher, question, move_clock):
    edit(teacher, question, picture_remove="yes")
    move_clock(days=31)
    assert delete_unused() == 1
    assert "old picture or sound has been deleted" in undo(teacher).text and not Question.objects.get().picture


def test_an_upload_that_is_never_saved_goes_after_a_day(teacher, topic, move_clock):
    Uploader(teacher.account, topic.owner_id).store(BytesIO(picture()), "a.png")
    move_clock(hours=23)
    assert delete_unused() == 0
    move_clock(hours=2)
    assert "nothing uses: 1" in command("prune", "--days", 400, "--no-backup") and not files()


def test_a_copy_keeps_them_when_the_original_and_its_teacher_go(teacher, question, move_clock):
    share(teacher, question.topic)
    colleague, before = TestVisitor(AccountFactory(is_staff=True)), files()
    colleague.get(question.topic.get_absolute_url()).submit("[data-copy]")
    question.topic.delete()
    move_clock(days=31)
    assert delete_unused() == 0 and files() == before
    assert colleague.get(f"/files/{question.picture}").status == 200 and Topic.objects.written().get().is_heard


def test_a_zip_brings_everything_to_another_site_and_changes_nothing_here(question, topic, class_world, tmp_path):
    for kind, (fields, _right, _wrong) in WITH_PARTS.items():
        QuestionFactory(topic=topic, kind=kind, **{"right": [], **fields})
    QuestionFactory(topic=topic, text="", sound=stored_sound(900), right=["5"], unit="V", asks_unit=True)
    before, file = contents(), tmp_path / "out.zip"
    command("export_sheet", class_world.slug, "questions", file)
    assert unzipped(file.read_bytes()).keys() == {"questions.csv", *files()}
    assert "0 new, 0 changed, 6 unchanged" in command("import_sheet", class_world.slug, "questions", file)
    start_again()
    command("import_sheet", class_world.slug, "questions", file, "--dry-run")
    assert not files()
    command("import_sheet", class_world.slug, "questions", file)
    assert contents() == before


@pytest.mark.parametrize("ending", ["csv", "xlsx"])
def test_a_sheet_alone_keeps_them_here_and_names_them_elsewhere(teacher, question, class_world, ending):
    sheet = teacher.get(f"/teach/library/download.{ending}?topic={question.topic_id}").content
    assert "0 changed, 1 unchanged" in bring(teacher, class_world, sheet, f"a.{ending}").text
    start_again()
    assert f"“{question.picture}” is missing" in bring(teacher, class_world, sheet, f"a.{ending}").text


def test_pasting_a_quiz_again_keeps_the_picture_that_was_added(teacher, class_world):
    confirm(bring(teacher, class_world, "What is it?\nAnswer: a cell"))
    edit(teacher, Question.objects.get(), picture_file=("a.png", picture()))
    confirm(bring(teacher, class_world, "What is it?\nAnswer: a leaf"))
    assert list(Question.objects.values_list("right", "picture")) == [(["a leaf"], stored_picture())]


@pytest.mark.parametrize(
    "rows", ["What is it?,,{0},,{0}.png", "In order.,order,{0} first,{0} last,"], ids=["picture", "order"]
)
@pytest.mark.slow
def test_one_wording_does_not_make_two_questions_one(teacher, topic, class_world, rows):
    for colour in ("red", "blue"):
        sheet = "question,kind,right 1,right 2,picture\n" + rows.format(colour)
        confirm(bring(teacher, class_world, zipped({"q.csv": sheet, f"{colour}.png": picture(colour)}), "Cells.zip"))
    assert topic.questions.count() == 2


def test_a_worlds_file_holds_them(question, class_world, tmp_path):
    before, file = contents(), tmp_path / "world.toml"
    command("export_world", class_world.slug, file)
    start_again()
    command("import_world", file)
    assert contents() == before
    start_again()
    elsewhere = ClassroomFactory()
    form = TestVisitor(elsewhere.teacher).get(f"/teach/classes/{elsewhere.pk}/upload/")
    form.submit(file=("w.toml", file.read_bytes().replace(b"\n", b"\r\n"))).submit()
    assert contents() == before


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [(b"base64,/9j/", b"base64,AAAA", "cannot be used"), (b'.jpg"\ndata', b'.png"\ndata', "is missing")],
)
def test_a_worlds_file_is_refused_whole_for_one_that_is_damaged(question, class_world, old, new, cause):
    data = write_world(World.objects.get(pk=class_world.pk))
    start_again()
    with pytest.raises(InvalidWorld, match=cause):
        unpack_world(BytesIO(data.replace(old, new)), Uploader(None, None))


def test_an_export_that_could_not_come_back_is_refused(teacher, question, class_world, monkeypatch, tmp_path):
    monkeypatch.setattr(exporting, "LARGEST_PACKAGE", 100)
    assert "Take fewer topics" in teacher.get(f"/teach/library/download.zip?topic={question.topic_id}").text
    with pytest.raises(CommandError, match="Take fewer topics"):
        command("export_sheet", class_world.slug, "questions", tmp_path / "a.zip")
    assert FORMATS["csv"][1]([question.topic])


def test_the_quota_holds_at_upload_and_at_saving_and_deleting_makes_room(teacher, topic, monkeypatch):
    def write(colour, **fields):
        page = teacher.get(topic.get_absolute_url())
        return page.submit("[data-editor]", text=f"{colour}?", right="a", **fields)

    monkeypatch.setattr("game.media.quota.quota", lambda: len(picture()) * 3 // 2)
    waiting = Uploader(teacher.account, topic.owner_id).store(BytesIO(picture("blue")), "a.png")
    write("red", picture_file=("a.png", picture()))
    for refused in (write("green", picture_file=("a.png", picture("green"))), write("blue", picture=waiting)):
        assert "A library has room for" in refused.errors and refused.texts("[name=text]")[0] in ("green?", "blue?")
    assert not write("red again", picture_file=("a.png", picture())).errors.strip()
    act(teacher, "deleted", list(topic.questions.all()))
    assert not write("blue", picture=waiting).errors.strip()
