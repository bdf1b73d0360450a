"""A companion grows as its owner remembers, and never shrinks."""

from random import Random

import pytest

from benchmarks.growing import KINDS, weekly_growth
from game.camp import companions, recent_answers
from game.camp.growth import GROWTH_FOR
from game.classes import deleting
from game.library.relinking import relink
from game.models import Answer, Camp, Creature, Practice
from game.turns.practising import start_practice
from tests.achievements.test_keeping import DELETIONS
from tests.camp.conftest import answer, run_of
from tests.camp.test_ledger import writes_by
from tests.factories import QuestionFactory, RaidFactory

NEWT, OWL = (Creature(name=name, key=name.lower(), kind="wild", element="water") for name in ("Newt", "Owl"))
TEN = range(10**6, 10**6 + 10)


@pytest.fixture
def run(ann, class_world, move_clock):
    companions.take_along(ann.account.pk, NEWT, "")
    return run_of(ann, class_world)


@pytest.fixture
def on_days(move_clock):
    def play(days, *arguments, **fields):
        for _ in range(days):
            move_clock(days=2)
            answer(*arguments, **fields)

    return play


def growth(pupil, key="newt"):
    return companions.grown_camp(pupil.account.pk).companions[key].get("growth", 0)


def test_a_question_gives_a_point_when_it_becomes_secure_and_on_each_day_that_it_is_kept(ann, run, on_days):
    seen = []
    for right in (True, True, True, False):
        on_days(1, run, TEN, right)
        answer(run, [*TEN] * 5)
        seen.append(growth(ann))
    assert seen == [0, 10, 20, 20]


def test_a_question_with_two_choices_needs_three_days_running(ann, run, on_days):
    question = QuestionFactory(right="true", wrong="false")
    on_days(2, run, [question.pk])
    assert growth(ann) == 0
    on_days(1, run, [question.pk])
    assert growth(ann) == 1


def test_sums_count_at_a_level_that_was_reached_on_an_earlier_day_and_only_so_many(ann, run, on_days):
    seen = []
    for level, sums, fields in (
        (2, 50, {}),
        (2, 6, {}),
        (3, 6, {}),
        (1, 4, {}),
        (3, 6, {"is_retry": True}),
        (3, 99, {}),
    ):
        on_days(1, run, [None] * sums, level=level, **fields)
        seen.append(growth(ann))
    assert seen == [0, 3, 3, 5, 5, 20]


@pytest.mark.slow
@pytest.mark.parametrize(("given", "points"), [("a guess", 0), ("", 3)])
def test_luck_among_guesses_gives_nothing_but_owning_up_costs_nothing(ann, run, move_clock, given, points):
    ids = [each.pk for each in QuestionFactory.create_batch(12, wrong="a\nb\nc")]
    for _ in range(2):
        move_clock(days=1)
        answer(run, ids[3:], right=False, given=given)
        answer(run, ids[:3])
    assert growth(ann) == points


def test_wrong_answers_to_other_questions_only_delay_what_is_really_remembered(ann, run, move_clock):
    ids, seen = [each.pk for each in QuestionFactory.create_batch(12, wrong="a\nb\nc")], []
    for _ in range(5):
        move_clock(days=1)
        answer(run, ids[3:], right=False, given="a guess")
        answer(run, ids[:3])
        seen.append(growth(ann))
    assert seen == [0, 0, 0, 3, 6]


@pytest.mark.slow
def test_it_makes_no_difference_how_often_the_camp_is_looked_at(ann, run, move_clock):
    random = Random(1)
    for _ in range(60):
        move_clock(hours=random.randrange(20))
        answer(run, random.sample(TEN, 3), random.random() < 0.6)
        answer(run, [None] * 3, random.random() < 0.6, level=random.randint(1, 3))
        so_far = growth(ann)
    assert so_far == recent_answers.gain_after(ann.account.pk, 0).growth > 50


@pytest.mark.slow
def test_the_first_companion_gets_all_that_came_before_and_each_keeps_its_own(ann, class_world, on_days):
    on_days(4, run := run_of(ann, class_world), TEN)
    assert ann.get("/me/").values("data-camp-books") == ["2"]
    companions.take_along(ann.account.pk, NEWT, "biscuit")
    on_days(1, run, TEN)
    companions.take_along(ann.account.pk, OWL, "")
    on_days(1, run, TEN)
    assert (growth(ann), growth(ann, "owl")) == (40, 10)
    pets = companions.pets_of(Camp.objects.get())
    assert [(each.nickname, each.form) for each in (pets["newt"], pets["owl"])] == [("biscuit", 2), ("", 1)]
    assert writes_by(lambda: companions.take_along(ann.account.pk, OWL, "")) == []


def test_forgetting_marking_again_and_moving_to_a_copy_change_nothing(ann, run, on_days, move_clock, classroom):
    on_days(3, run, TEN)
    assert growth(ann) == 20
    move_clock(days=300)
    for right in (False, True):
        Answer.objects.update(right=right)
        assert growth(ann) == 20
    relink([classroom.pk], {1: 2}, {pk: pk + 10 for pk in TEN})
    on_days(1, run, [pk + 10 for pk in TEN])
    assert growth(ann) == 30


@pytest.mark.parametrize("what", DELETIONS)
@pytest.mark.parametrize("where", ["run", "raid", "practice"])
def test_unseen_growth_outlives_a_deletion_and_later_learning_counts(ann, run, worlds, on_days, what, where):
    QuestionFactory(topic__world=run.world)
    fields = {}
    if where == "raid":
        ann.get(RaidFactory(world=run.world).get_absolute_url()).choose("k")
        fields = {"player": None, "raider": ann.account.raiders.get()}
    elif where == "practice":
        start_practice(ann.account, run.world, 5)
        fields = {"player": None, "practice": Practice.objects.get()}
    on_days(3, run, TEN, **fields)
    if fields:
        run.delete()
    DELETIONS[what](run.world)
    assert (Answer.objects.count(), growth(ann)) == (0, 20)
    on_days(2, run_of(ann, worlds["road"]), TEN)
    assert growth(ann) == 30


def test_answers_count_though_they_get_the_ids_of_deleted_ones(ann, run, worlds, on_days):
    on_days(3, run, TEN)
    deleting.delete_world(run.world)
    later = run_of(ann, worlds["road"])
    for pk in (1, 2):
        on_days(1, later, TEN[:1], id=pk)
    assert growth(ann) == 21


@pytest.mark.slow
def test_a_new_form_is_announced_by_one_page(ann, run, on_days):
    on_days(2, run, TEN)
    assert companions.grew_lately(companions.grown_camp(ann.account.pk), 1) is None
    on_days(1, run, TEN)
    assert [
        getattr(companions.grew_lately(companions.grown_camp(ann.account.pk), pk), "form", None) for pk in (2, 3, 2)
    ] == [2, None, 2]
    assert not ann.get("/me/").all("[data-grown]")
    on_days(10, run, TEN)
    assert "Newt has grown" in ann.get("/me/").texts("[data-grown]")[0]
    assert not ann.get("/me/").all("[data-grown]")
    assert companions.grew_lately(companions.grown_camp(ann.account.pk), 4) is None


def test_catching_up_reads_only_what_bears_on_the_new_answers(ann, run, on_days, monkeypatch):
    on_days(2, run, range(1000, 1300))
    assert growth(ann) == 300
    on_days(1, run, [1000])
    read, pasts = [], recent_answers.pasts
    monkeypatch.setattr(recent_answers, "pasts", lambda rows: read.append(found := pasts(rows)) or found)
    assert (growth(ann), sum(map(len, read))) == (301, 1 + 40 + 2)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("kind", "form", "earliest", "latest"),
    [
        ("90% right, a new unit each week", 2, 2, 2),
        ("90% right, a new unit each week", 3, 3, 4),
        ("half right, a new unit each week", 3, 12, 39),
        ("half right, on level 1, once a week", 3, 10, 39),
        ("half right, only ten questions, once a week", 3, 12, 39),
        ("guessing among four choices", 2, 40, 40),
        ("guessing true or false", 2, 40, 40),
    ],
)
def test_simulated_pupils_reach_each_form_in_good_time(kind, form, earliest, latest):
    assert earliest <= 1 + sum(total < GROWTH_FOR[form] for total in weekly_growth(KINDS[kind], 0)) <= latest
