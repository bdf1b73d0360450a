"""Zips of questions with their files, and files that cannot be read."""

import zipfile

import pytest

from game.files.grid import SheetError
from game.media import packages
from game.models import MediaFile, Question
from tests.library.files import bring, confirm
from tests.library.made_up import checked, only, refusals, with_files
from tests.media.samples import picture, stored_picture, stored_sound, wav, zipped

pytestmark = pytest.mark.django_db
SHEET = "question,answer,picture,picture description,sound\nWhat?,a cell,Café 1.PNG,Round,say.wav\n"
FILES = {"café 1.png": picture(), "say.wav": wav()}
OLD_OFFICE = b"\xd0\xcf\x11\xe0" + bytes(600)


@pytest.mark.parametrize(
    "files",
    [
        {"questions.csv": SHEET, "notes.txt": "x", **FILES},
        {
            "unit/Cells.csv": SHEET,
            "unit/README.md": "x",
            **{f"unit/media/{name}": data for name, data in FILES.items()},
        },
        {"q.csv": SHEET, "__MACOSX/._q.csv": "x", "cafe\u0301 1.png": picture(), "say.wav": wav()},
    ],
    ids=["flat", "folders", "mac"],
)
def test_a_sheets_files_are_found_however_it_was_zipped(files):
    question = only(zipped(files))
    assert (question.picture, question.picture_description, question.sound) == (
        stored_picture(),
        "Round",
        stored_sound(),
    )


def test_two_files_of_one_name_are_not_guessed_between():
    assert "“Café 1.PNG” is missing" in refusals(
        zipped({"q.csv": SHEET, "a/café 1.png": picture(), "b/café 1.png": picture("blue"), "say.wav": wav()})
    )


def test_ankis_notes_come_with_their_media():
    notes = (
        '#separator:tab\n#html:true\n"<img src=""café 1.png"">"\tcell\nchien[sound:say.wav]\tdog<img src="café 1.png">'
    )
    front, heard = checked(with_files(zipped({"notes.txt": notes, **FILES})))
    assert (front.text, front.picture, heard.text, heard.sound) == ("", stored_picture(), "chien", stored_sound())
    assert (heard.right, heard.explanation) == (["dog"], f"![]({stored_picture()})")


def test_a_sheets_question_about_markdown_stays_text():
    assert only("question,answer\nWhat does ![a](b.png) show?,a picture").text == "What does ![a](b.png) show?"


def test_a_sheet_of_gaps_needs_no_column_of_answers():
    assert only("question,kind\nBees make {{honey}}.,gaps").kind == "gaps"


@pytest.mark.slow
def test_the_preview_shows_pictures_and_carries_none_and_only_those_named_are_stored(teacher, class_world):
    preview = bring(teacher, class_world, zipped({"q.csv": SHEET, "unused.png": picture("blue"), **FILES}), "Cells.zip")
    assert MediaFile.objects.count() == 2 and not Question.objects.exists()
    assert teacher.get(preview.one("[data-picture]")["src"]).status == 200
    assert len(preview.one("[name=encoded]")["value"]) < len(wav())
    confirm(preview.submit("[data-preview]", again="yes"))
    assert Question.objects.get().files.split() == [stored_picture(), stored_sound()]


def test_an_archive_is_measured_unpacked_before_any_of_it_is_read(monkeypatch):
    monkeypatch.setattr(packages, "LARGEST_PACKAGE", 10_000)
    with pytest.raises(SheetError, match="unpacked"):
        with_files(zipped({"q.csv": SHEET, "a.png": bytes(10_001)}))
    monkeypatch.setattr(packages, "MOST_MEMBERS", 2)
    with pytest.raises(SheetError, match="more than 2 files"):
        with_files(zipped({"q.csv": SHEET, **FILES}))


@pytest.mark.parametrize(
    ("data", "advice"),
    [
        (b"%PDF-1.7", "This is a PDF. Copy its questions and paste them"),
        (
            OLD_OFFICE + "WordDocument".encode("utf-16-le"),
            r"old Word \(.doc\) file. Open it, save it as a Word Document",
        ),
        (OLD_OFFICE, "or one with a password"),
        (b"{\\rtf1", r"\.docx"),
        (zipped({"mimetype": "application/vnd.oasis.opendocument.text"}, zipfile.ZIP_STORED), r"\.odt"),
        (zipped({"ppt/slides/slide1.xml": "<a/>"}), "PowerPoint"),
        (zipped({"collection.anki2": "x"}), "plain text"),
        (b"\x1f\x8b\x08", "Moodle XML"),
        (b"<!DOCTYPE html><p>Q?", "web page"),
        (zipped({"a.csv": SHEET, "b.csv": SHEET}), "several files of questions"),
        (zipped(FILES), "holds no quiz"),
        (zipped({"q.csv": SHEET}, zipfile.ZIP_BZIP2), "unusual way"),
        (zipped({"q.csv": SHEET})[:-30], "damaged or cut short"),
    ],
    ids=range(13),
)
def test_a_file_that_cannot_be_read_is_told_what_to_do(data, advice):
    with pytest.raises(SheetError, match=advice):
        with_files(data)
