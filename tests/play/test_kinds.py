"""The kinds that have parts, wherever a pupil meets them. The test visitors have no JavaScript."""

import pytest
from django.utils import timezone

from game.classes import seasons
from game.models import Answer, Homework, Starter, World
from tests.factories import QuestionFactory, RaidFactory, TopicFactory
from tests.media.samples import stored_picture, stored_sound
from tests.play.kinds import WITH_PARTS, fill
from tests.practice.pages import follow
from tests.visitors import IN_PAGE


@pytest.fixture
def ask(class_world):
    World.objects.update(question_every=1, ambush_chance=0)
    topic = TopicFactory(world=class_world, name="Mixed")
    return lambda **fields: QuestionFactory(topic=topic, **{"right": [], **fields})


@pytest.fixture
def meet(pupil, classroom, class_world):
    def in_a_run():
        return pupil.start(class_world).choose("north")

    def in_a_contest():
        seasons.start_contest(classroom, class_world, 30, 1)
        return in_a_run()

    def in_a_starter():
        Starter.objects.create(world=class_world)
        return follow(pupil.get("/"), "data-starter-link")

    def for_homework():
        homework = Homework.objects.create(world=class_world, target=5, due=timezone.localdate())
        return pupil.get(f"/homework/{homework.pk}/practice/")

    def in_a_raid():
        return pupil.get(RaidFactory(world=class_world).get_absolute_url()).choose("k")

    places = {"run": in_a_run, "contest": in_a_contest, "starter": in_a_starter, "homework": for_homework}
    return lambda place="run": (places | {"raid": in_a_raid})[place]()


@pytest.mark.slow
@pytest.mark.parametrize("kind", WITH_PARTS)
@pytest.mark.parametrize(
    "place",
    ["starter", *(pytest.param(each, marks=pytest.mark.slow) for each in ("run", "contest", "homework", "raid"))],
)
def test_it_is_refused_until_it_is_whole_and_then_marked_part_by_part(ask, meet, place, kind):
    fields, _right, wrong = WITH_PARTS[kind]
    ask(kind=kind, **fields)
    page = meet(place)
    assert (page.menu, page.values("data-kind"), page.choices) == ("question", [kind], ["answer", "pass"])
    begun = [] if kind == "several" else wrong[:1]
    refused = fill(page, begun)
    assert "I don’t know" in refused.notice and refused.turn == page.turn and not Answer.objects.exists()
    assert refused.texts("option[selected]") == begun
    review = fill(refused, wrong, headers=IN_PAGE)
    assert (review.menu, review.values("data-verdict")) == ("review", ["wrong"])
    assert set(review.values("data-marked")) == {"right", "wrong"}
    assert review.values("data-marked") == page.visitor.get(page.url).values("data-marked")
    assert not Answer.objects.get().right and wrong[-1] in Answer.objects.get().given


@pytest.mark.slow
@pytest.mark.parametrize("kind", WITH_PARTS)
@pytest.mark.parametrize("place", ["run", "contest", "starter", "homework", "raid"])
def test_a_right_answer_counts_once(ask, meet, place, kind):
    fields, right, _wrong = WITH_PARTS[kind]
    ask(kind=kind, **fields)
    page = meet(place)
    assert fill(page, right).menu != "review"
    fill(page, right)
    assert list(Answer.objects.values_list("right", flat=True)) == [True]


@pytest.mark.slow
@pytest.mark.parametrize(
    ("kind", "parts"), [("order", ["1", "2", "3"]), ("match", ["A", "B"]), ("gaps", ["1", "2"]), ("several", [])]
)
def test_its_parts_are_named_and_passing_shows_the_answer(ask, meet, kind, parts):
    fields, right, _wrong = WITH_PARTS[kind]
    ask(kind=kind, **fields)
    page = meet("starter")
    assert page.values("data-part") == parts and not page.all("[selected], form [name=answer][checked]")
    assert right[0] in " ".join(page.choose("pass").texts("[data-marked]"))


def test_no_page_gives_away_a_gap_or_a_unit(ask, meet, pupil):
    gap = ask(text="Bees make {{honeycomb}}.")
    page = meet()
    assert page.values("data-question") == ["Bees make _____."] and "honeycomb" not in page.html
    end = page.choose("pass").choose("continue").go_to("quit").choose("yes")
    assert "Bees make _____." in end.text and "honeycomb" not in end.html + end.go_to("journal").html
    gap.delete()
    ask(text="How far?", right=["5"], unit="furlongs", asks_unit=True)
    page = meet()
    assert "furlongs" not in page.html and "inputmode" not in page.html
    assert page.choose("answer", answer="5").texts(".correction .right dd") == ["5 furlongs"]


def test_a_choice_can_have_eight(ask, meet):
    ask(right=["h"], wrong=list("abcdefg"), fixed_letter="h")
    page = meet()
    assert page.choices == [*"abcdefgh", "pass"] and page.choose("h").values("data-verdict") == ["right"]


def test_the_longest_answer_can_be_stored(ask, meet):
    """PostgreSQL refuses an index's row of more than about 2,700 bytes."""
    ask(text="{{a}} " * 12)
    words = ["".join(chr(0x4E00 + (37 * part + 101 * at) % 9000) for at in range(500)) for part in range(12)]
    assert fill(meet("starter"), words).menu == "review" and Answer.objects.get().parts == words


def test_pictures_sound_languages_and_direction(ask, meet, pupil):
    own, choice, explained, sound = *map(stored_picture, ("red", "blue", "green")), stored_sound()
    question = ask(
        text="ما هذا؟",
        picture=own,
        picture_description='A "cell" <b>',
        picture_letters="0,0 50,50",
        sound=sound,
        right=[f"![round]({choice})"],
        wrong=["none"],
        explanation=f"So.\n![]({explained})",
    )
    type(question.topic).objects.update(question_language="ar", answer_language="fr", is_heard=True)
    page = meet()
    assert [(each["src"], each["alt"]) for each in page.all("img[data-picture]")] == [(f"/files/{own}", 'A "cell" <b>')]
    assert page.texts(".own-picture > .figure text") == ["A", "B"] and explained not in page.html
    assert page.one("audio")["src"] == f"/files/{sound}" and page.all("details.heard:not([open]) [data-question]")
    assert (page.one("#prompt")["lang"], page.one(".option [lang]")["lang"], page.one(".answers")["dir"]) == (
        *("ar", "fr"),
        "rtl",
    )
    review = page.choose(page.one('[data-answer="none"]')["value"])
    assert [each["src"][7:] for each in review.all(".correction img, .explanation img")] == [choice, explained]


def test_what_a_pupil_types_is_never_drawn(ask, meet):
    ask(text="A {{b}}.")
    review = fill(meet("starter"), [f"<i>![x]({stored_picture()}) \\(x\\)"])
    assert not review.all(".question :is(img, i, math)") and "<i>![x]" in review.text


def test_a_table_is_drawn_with_its_gaps(ask, meet):
    ask(text="Fill it.\n| x | y |\n| --- | --- |\n| <1> | {{2}} |")
    page = meet("starter")
    assert page.texts("[role=row]") == ["x y", "<1>"] and len(page.all("[role=cell] [data-part]")) == 1


@pytest.mark.parametrize("place", ["run", "starter", "raid"])
def test_an_open_questions_picture_outlasts_the_question(ask, meet, pupil, new_pupil, place):
    question = ask(text="What?", right=["cell"], picture=stored_picture())
    address = meet(place).one("[data-picture]")["src"]
    question.delete()
    assert [each.get(address).status for each in (pupil, new_pupil())] == [200, 404]
