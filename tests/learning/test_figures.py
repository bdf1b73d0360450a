"""A small class, worked out by hand."""

import io
from datetime import UTC, datetime

import pytest
from openpyxl import load_workbook

from game.learning.marks import Marks
from game.models import Answer, Membership, PlanEntry, Topic, World
from game.worlds.adding import add_world
from tests.factories import AnswerFactory, PlayerFactory, QuestionFactory, plan
from tests.learning.conftest import answer, cells, csv_rows, download_from


@pytest.fixture
def small_class(register, classroom):
    r = register
    r.says("Ann", r.france, "Paris", "paris")
    r.says("Ann", r.peru, "Lima", "Lima", "Quito")
    r.says("Ann", r.nile, "Nile")
    r.says("Bo", r.france, "Lyon", "lyon.", "", "Paris")
    r.says("Bo", r.peru, "Quito", "Lima", "Lima")
    r.says("Cy", r.france, "Lyon", "Nice", "Nice", "", "")
    r.says("Di", r.nile, "Amazon", "Amazon", "")
    r["Ed"]
    r.says("Gone", r.peru, *["Cusco"] * 9)
    Membership.objects.filter(account=r["Gone"]).update(removed=True)
    Membership.objects.create(classroom=classroom, account=classroom.teacher)
    AnswerFactory.create_batch(9, player=PlayerFactory(account=classroom.teacher, world=r.world), question=r.nile)
    return r


def order_of(page):
    return list(dict.fromkeys(page.values("data-pupil")))


@pytest.mark.slow
def test_the_grid(small_class, learning):
    page = learning()
    empty = {(name, topic): (0, 0) for name in ("Ann", "Bo", "Cy", "Di", "Ed") for topic in ("Capitals", "Rivers")}
    assert cells(page) == empty | {
        ("Ann", "Capitals"): (4, 5),
        ("Ann", "Rivers"): (1, 1),
        ("Bo", "Capitals"): (3, 7),
        ("Cy", "Capitals"): (0, 5),
        ("Di", "Rivers"): (0, 3),
    }
    assert page.texts("[data-topic=Capitals]")[:3] == [
        "✓ 4/5 doing well",
        "! 3/7 needs help 1 ? I don’t know",
        "! 0/5 needs help 2 ? I don’t know",
    ]
    assert page.texts("[data-pupil=Di][data-topic=Rivers]") == ["0/3 too few answers to say 1 ? I don’t know"]
    assert page.texts(".whole-class .mark > span:first-of-type") == ["8/21", "7/17", "1/4"]


@pytest.mark.slow
def test_it_leads_with_whom_to_help_and_what_to_teach(small_class, learning):
    page = learning()
    assert page.texts("[data-needing-help] li") == ["Cy Capitals : 0 of 5 right", "Bo Capitals : 3 of 7 right"]
    (again,) = page.texts("[data-teach-again]")
    assert "Capital of France? Missed in 8 of 11 answers: 5 wrong, 3 “I don’t know”. 2 pupils missed it." in again
    assert "Commonest wrong answer: Lyon (3 of 11)" in again
    # The river is missed more often than not, but four answers are too few to rank it.
    assert page.values("data-missed") == ["Capital of France?", "Capital of Peru?", "River of Cairo?"]
    assert "Quito (2 of 6)" in page.texts("[data-missed]")[1]
    assert "too few answers" in page.texts("[data-missed]")[2]


def test_three_answers_make_no_verdict(register, learning):
    register.says("Di", register.nile, "Amazon", "Amazon", "Amazon")
    page = learning()
    assert "Nobody stands out" in page.text
    assert "No question has been missed often enough" in page.text
    assert not page.all("table .weak")


def test_misses_spread_thinly_over_topics_still_show(register, learning):
    register.says("Di", register.nile, "Amazon", "", "")
    register.says("Di", register.france, "Lyon", "", "Paris")
    assert learning().texts("[data-needing-help] li") == ["Di All topics : 1 of 6 right"]


@pytest.mark.parametrize(
    ("right", "asked", "verdict"),
    [(0, 4, "few"), (4, 4, "few"), (2, 5, "weak"), (3, 6, "middling"), (799, 1000, "middling"), (4, 5, "strong")],
)
def test_where_the_verdicts_change(right, asked, verdict):
    assert Marks(asked, right).verdict.key == verdict


def test_many_misses_outrank_a_few():
    assert Marks(30, 5).worst_first < Marks(5, 0).worst_first < Marks(100, 60).worst_first < Marks(4, 0).worst_first


@pytest.mark.slow
def test_sorting(small_class, learning):
    page = learning()
    assert order_of(page) == ["Ann", "Bo", "Cy", "Di", "Ed"]
    assert order_of(page.link("Pupil")) == ["Ed", "Di", "Cy", "Bo", "Ann"]
    weakest_first = page.link("All topics")
    assert order_of(weakest_first) == ["Cy", "Bo", "Ann", "Di", "Ed"]
    assert order_of(weakest_first.link("All topics")) == ["Ann", "Bo", "Cy", "Di", "Ed"]
    assert order_of(page.link("Rivers"))[:2] == ["Di", "Ann"]
    assert order_of(learning("sort=nonsense")) == order_of(page)


@pytest.mark.slow
def test_narrowing_to_a_world_and_to_days_in_the_sites_zone(register, learning, classroom, teacher, desk, settings):
    settings.TIME_ZONE = "Pacific/Auckland"  # 13 hours ahead in January
    second = add_world(classroom, register.world)
    for day, hour, minute in ((9, 10, 59), (9, 11, 0), (10, 10, 59), (10, 11, 0)):
        register.says("Ann", register.france, "Paris", given_at=datetime(2026, 1, day, hour, minute, tzinfo=UTC))
    register.says("Ann", register.france, "Lyon", world=second)
    for query, expected in {
        "": (4, 5),
        f"world={second.slug}": (0, 1),
        "since=2026-01-10&until=2026-01-10": (2, 2),
        f"since=2026-01-11&world={register.world.slug}": (1, 1),
    }.items():
        assert cells(learning(query))["Ann", "Capitals"] == expected
        assert len(csv_rows(download(learning(query), "answers", "csv"))) == expected[1]
    assert cells(learning().link("Today"))["Ann", "Capitals"] == (0, 1)
    first = csv_rows(teacher.get(desk + "answers.csv"))[0]
    assert (first["time"], first["time_zone"]) == ("2026-01-09 23:59:00", "Pacific/Auckland")


@pytest.mark.slow
@pytest.mark.parametrize(
    "query", ["since=soon", "until=9999-12-31", "since=0001-01-01", "since=2026-02-02&until=2026-02-01", "world=road"]
)
def test_a_mistake_in_the_narrowing_is_named(register, learning, teacher, desk, query):
    register.says("Ann", register.france, "Paris")
    assert learning(query).errors
    assert "Nothing was downloaded" in teacher.get(f"{desk}answers.csv?{query}").text


def test_answers_outlast_their_topic_and_follow_its_name(small_class, learning):
    Topic.objects.filter(name="Capitals").update(name="Cities")
    PlanEntry.objects.update(state="off")
    small_class.nile.delete()
    Topic.objects.filter(name="Rivers").delete()
    page = learning()
    assert (cells(page)["Ann", "Cities"], cells(page)["Ann", "Rivers"]) == ((4, 5), (1, 1))
    assert "has been deleted" in page.visitor.get(page.all("[data-missed] a")[2]["href"]).text
    assert page.link("Ann").values("data-topic") == ["Cities", "Rivers"]


@pytest.mark.slow
def test_a_pupils_sheet(small_class, learning):
    sheet = learning().link("Bo")
    assert sheet.texts("[data-tries] b") == ["0 of 2 right", "3 of 5 right"]
    assert "too few answers" in sheet.texts("[data-tries=first]")[0]
    assert "(60%) 1 wrong, 1 “I don’t know”" in sheet.texts("[data-tries=later]")[0]
    assert sheet.texts("[data-state], [data-still-missed]") == []
    assert "0 of 2 secure · 2 learning" in sheet.text
    assert learning().link("Cy").texts("[data-still-missed] li") == [
        "Capital of France? 0 of 5 right. Last miss: “I don’t know”"
    ]
    assert learning().link("Ann").texts("[data-still-missed] .given") == ["Quito"]


@pytest.mark.slow
def test_a_first_try_is_the_first_ever_whatever_the_dates(register, learning):
    register.says("Ann", register.france, "Lyon", given_at=datetime(2026, 1, 5, tzinfo=UTC))
    register.says("Ann", register.france, "Paris", "Paris")
    assert learning("since=2026-02-01").link("Ann").texts("[data-tries] b") == ["2 of 2 right"]
    assert learning("since=2026-02-01").link("Ann").texts("[data-tries=first] dd") == ["None."]
    assert learning("until=2026-02-01").link("Ann").all("[data-still-missed]")


@pytest.mark.slow
def test_generated_topics_go_by_level_with_the_most_missed_sum(register, learning, class_world):
    topic = plan(class_world, "times")
    for name, a, given in [*[("Ann", 20, "10")] * 3, ("Bo", 14, "6"), ("Bo", 14, "6"), ("Bo", 14, "7"), ("Bo", 8, "3")]:
        run, recipe = register.run_of(name), {"form": "divide", "answer": a // 2, "a": a, "b": 2}
        asked = {"topic_id": topic.pk, "topic": topic.name, "recipe": recipe, "level": 1}
        run.answers.create(account=run.account, world=class_world, given=given, right=given == str(a // 2), **asked)
    page = learning()
    (missed,) = page.texts("[data-missed]")
    assert "level 1, such as What is 14 ÷ 2? Missed in 3 of 7 answers" in missed
    assert "to this one: 6 (2 of 3)" in missed
    assert "Level 2 of 4" in page.link("Ann").text
    assert page.link("Bo").texts("[data-tries] b") == ["0 of 2 right", "1 of 2 right"]
    shown = page.submit("[data-to-projector]").submit(revealed="yes")
    assert "✓ 7 1 ×" in shown.text
    assert "2 × 7 = 14" in shown.text


@pytest.mark.slow
def test_every_missed_question_can_be_reached(register, learning):
    for question in QuestionFactory.create_batch(23, topic=register.nile.topic):
        register.says("Ann", question, "no")
    first = learning().link("All that were missed (23)")
    assert len({*first.values("data-missed"), *first.link("Next").values("data-missed")}) == 23


def download(learning_page, what, ending):
    return download_from(learning_page.link("Download"), what=what, ending=ending)


@pytest.mark.slow
def test_the_chooser_starts_from_the_learning_pages_dates(small_class, learning):
    assert learning("until=2999-01-01").link("Download").form("[data-download]")[1]["until"] == ["2999-01-01"]
    assert csv_rows(download_from(learning().link("Download"), what="answers", ending="csv", until="2001-01-01")) == []
    refused = download_from(learning().link("Download"), since="2002-01-01", until="2001-01-01")
    assert "cannot be before the first" in refused.errors


@pytest.mark.slow
def test_the_downloads(small_class, learning):
    page = learning()
    answers = csv_rows(download(page, "answers", "csv"))
    assert len(answers) == 21
    assert [
        [row[name] for name in ("account", "topic", "question", "given", "right", "did_not_know")]
        for row in answers[7:10]
    ] == [
        ["Bo", "Capitals", "Capital of France?", "lyon.", "no", "no"],
        ["Bo", "Capitals", "Capital of France?", "", "no", "yes"],
        ["Bo", "Capitals", "Capital of France?", "Paris", "yes", "no"],
    ]
    pupils = csv_rows(download(page, "learning", "csv"))
    assert [" ".join(row.values()) for row in pupils[1:4:2]] == ["Bo 7 3 3 1 42 7 3 1 0 0 0", "Di 3 0 2 1  0 0 0 3 0 1"]
    for what, rows in (("answers", answers), ("learning", pupils)):
        heading, *stored = load_workbook(io.BytesIO(download(page, what, "xlsx").content)).active.values
        assert [dict(zip(heading, ("" if v is None else str(v) for v in row), strict=True)) for row in stored] == rows


@pytest.mark.slow
def test_too_many_answers_for_a_workbook_are_refused(small_class, learning, monkeypatch):
    monkeypatch.setattr("game.learning.views.reports.MOST_IN_A_WORKBOOK", 20)
    assert "can have 20 answers" in download(learning(), "answers", "xlsx").text


@pytest.mark.parametrize("typed", ['=HYPERLINK("http://x")', "<img src=x onerror=alert(1)>", r"\(\frac{1}{2}\)"])
def test_what_a_pupil_typed_stays_text(register, learning, pupil, class_world, typed, monkeypatch):
    monkeypatch.setattr("game.files.writing.ROWS_TO_EDIT", 2)  # as far down a long file
    World.objects.update(question_every=1, ambush_chance=0)
    register.peru.delete()
    answer(pupil.start(class_world), typed)
    page = learning()
    shown = page.submit("[data-to-projector]", typed="yes")
    for each in (page, page.link("All its answers"), page.link(pupil.account.username), shown):
        assert typed in each.text
        assert not each.all("main img, main math")
    assert csv_rows(download(page, "answers", "csv"))[0]["given"] == ("'" if typed[0] == "=" else "") + typed
    cell = load_workbook(io.BytesIO(download(page, "answers", "xlsx").content)).active["F2"]
    assert (cell.value, cell.data_type) == (typed, "s")


@pytest.mark.parametrize("made_by_the_class", [True, False])
def test_deleting_a_pupil_deletes_their_answers(small_class, teacher, desk, learning, made_by_the_class):
    cy = small_class["Cy"]
    if not made_by_the_class:
        cy.managed_by = None
        cy.save()
    learning().submit("[data-to-projector]", typed="yes")
    teacher.get(f"{desk}pupils/{cy.pk}/delete/").submit(scope="account" if made_by_the_class else "class")
    assert not Answer.objects.filter(account=cy.pk).exists()
    assert "Nice" not in learning().link("All its answers").text + teacher.get(desk + "projector/").text
