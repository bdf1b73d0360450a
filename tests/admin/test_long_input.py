"""Text that is far too long is refused before it is normalised, wherever it comes in."""

import unicodedata
from types import SimpleNamespace

import pytest

from game import text
from tests.admin.pages import edit
from tests.factories import TopicFactory
from tests.visitors import TestVisitor
from tests.web.routes import stored

MARKS = "e" + "\u0301" * 12_000
MANY_MARKS = "e" + "\u0301" * 45_000


@pytest.fixture(autouse=True)
def little_is_normalised(monkeypatch):
    lengths = []

    def normalize(form, piece):
        lengths.append(piece.count("\u0301"))
        return unicodedata.normalize(form, piece)

    monkeypatch.setattr(text, "unicodedata", SimpleNamespace(normalize=normalize, category=unicodedata.category))
    yield
    assert sum(lengths) < len(MARKS) * 3 / 4  # a preview shows the start of a faulty question


@pytest.mark.parametrize(
    ("url", "field", "message"),
    [
        ("/accounts/login/", "username", "at most 40"),
        ("/accounts/signup/", "username", "at most 40"),
        ("/admin/login/", "username", "correct account name"),
        ("/join/", "code", "at most 40"),
    ],
)
def test_a_visitors_forms(visitor, url, field, message):
    assert message in visitor.get(url).submit(f"form:has([name={field}])", **{field: MARKS, "password": "x"}).text


@pytest.mark.slow
def test_a_teachers_forms(teacher, classroom, goose):
    question = teacher.get(TopicFactory(owner=teacher.account).get_absolute_url())
    before = stored()
    assert "at most 60" in teacher.get("/teach/classes/new/").submit(name=MARKS).errors
    assert "at most 200" in edit(teacher, goose, description=MARKS).errors
    assert "at most 2000" in question.submit("[data-editor]", text=MARKS, right="b").errors
    assert "at most 10000" in question.submit("[data-editor]", text="b", right=MANY_MARKS).errors
    preview = teacher.get(f"/teach/classes/{classroom.pk}/roster/").submit(names="Ann")
    assert "at most 40" in preview.submit(**{"name-1.1": MARKS}).text
    assert teacher.get(f"/admin/game/item/?q={MARKS}").one("[name=q]")["value"] == MARKS[:200]
    assert stored() == before


@pytest.mark.slow
@pytest.mark.parametrize(
    "written",
    ["question,right\n{},b", "question,right,topic\na,b,{}", "{}\tb", "{} {{=b ~c}}", "a?\nA. {}\nB. c\nANSWER: A"],
)
def test_questions(teacher, written):
    page = teacher.get("/teach/library/import/").submit(text=written.format(MARKS))
    assert "is far too long" in page.text


def test_sheets_and_worlds(teacher, classroom):
    sheet = f"name,kind,price,{MARKS}\n{MARKS},{MARKS},{MARKS}".encode()
    world = f'format_version = 1\nname = "{MARKS}"\n[end]'.encode()
    for url, data in (("/admin/game/item/upload/", sheet), (f"/teach/classes/{classroom.pk}/upload/", world)):
        assert "is far too long" in teacher.get(url).submit("form[enctype]", file=("a", data)).text


@pytest.mark.slow
def test_spaces_and_loose_accents_do_not_count(teacher):
    page = teacher.get("/teach/classes/new/").submit(name="e\u0301" * 58 + " " * 500 + "B")
    assert "é" * 58 + " B" in page.texts("h1")


def test_only_a_teachers_page_decodes_a_long_post(pupil, teacher, class_world, monkeypatch):
    run = pupil.start(class_world)
    before = stored()
    monkeypatch.setattr("django.http.request.HttpRequest._load_post_and_files", lambda request: pytest.fail("decoded"))
    for visitor, url in ((pupil, run.url), (teacher, run.url), (pupil, "/teach/"), (TestVisitor(), "/accounts/login/")):
        page = visitor.post(url, {"turn": 0, "choice": "north", "answer": MANY_MARKS})
        assert page.status == 413 and "far too long" in page.text
    logged_out = TestVisitor().send("POST", "/teach/classes/1/roster/", {"names": MANY_MARKS}, {})
    assert logged_out["Location"] == "/accounts/login/?next=/teach/classes/1/roster/"
    assert stored() == before
