from datetime import UTC, datetime, timedelta

import pytest
from fsrs import Card, Rating, Scheduler
from hypothesis import given, settings
from hypothesis import strategies as st

from benchmarks import term
from benchmarks.pupil_models import MODELS
from game.questions.asked import CHOICE, Asked
from game.questions.bank import Deck, Source
from game.questions.grasp import Grasp, grasp_of, known_on
from game.questions.knowledge import Knowledge, Past


def after(script, question=1):
    """A script such as "1+ 3-" gives each answer's day and mark."""
    return [Past(7, question, 0, each[-1] == "+", int(each[:-1])) for each in script.split()]


@settings(max_examples=60)
@given(st.lists(st.tuples(st.integers(0, 60), st.booleans()), min_size=1, max_size=12), st.integers(1, 200))
def test_recall_is_what_fsrs_makes_of_each_days_first_answer(steps, later):
    scheduler = Scheduler(learning_steps=(), relearning_steps=(), enable_fuzzing=False)
    start, card, day, answers = datetime(2030, 1, 1, tzinfo=UTC), Card(1), 1, []
    for gap, right in steps:
        day += gap
        if gap or not answers:
            card, _ = scheduler.review_card(card, Rating.Good if right else Rating.Again, start + timedelta(day))
        answers.append(Past(7, 1, 0, right, day))
    trace = Knowledge.of([*answers, Past(7, 1, 0, True, day)]).traces["1"]
    assert trace.recall(day + later) == pytest.approx(
        scheduler.get_card_retrievability(card, start + timedelta(day + later)), abs=0.001
    )


@pytest.mark.parametrize(
    ("script", "today", "state", "with_two_choices"),
    [
        ("", 1, "new", "new"),
        ("1+ 1+ 1+ 1+", 1, "learning", "learning"),
        ("1- 1+ 4- 4+ 8- 8+", 8, "learning", "learning"),
        ("1+", 300, "learning", "learning"),
        ("1+ 4+", 4, "secure", "learning"),
        ("1+ 4+", 30, "secure", "learning"),
        ("1+ 4+", 90, "fading", "learning"),
        ("1+ 4+ 8+", 8, "secure", "secure"),
        ("1+ 4+ 8+", 300, "fading", "fading"),
        ("1+ 4+ 8-", 8, "fading", "learning"),
        ("1+ 4+ 4-", 4, "fading", "learning"),
        ("1+ 4+ 8- 8+", 8, "fading", "learning"),
        ("1+ 4- 8+ 9- 12+ 13+", 13, "secure", "learning"),
        ("5+ 4+", 4, "learning", "learning"),  # the clock was put back
        ("400+ 1+ 4+", 4, "secure", "learning"),
    ],
)
def test_states(script, today, state, with_two_choices):
    knowledge = Knowledge.of(after(script))
    assert (knowledge.state("1", today), knowledge.state("1", today, True)) == (state, with_two_choices)


def test_a_topics_counts_and_curve():
    deck = Deck(Asked(CHOICE, ["a"], choices="ab" if pk == 5 else "abc", id=pk) for pk in range(1, 7))
    scripts = {1: "97+ 100+", 2: "1+ 4+", 3: "100-", 4: "99+", 5: "97+ 100+"}
    knowledge = Knowledge.of(past for pk, script in scripts.items() for past in after(script, pk))
    assert grasp_of(knowledge, Source(7, "", deck), 100) == Grasp(
        new=1, learning=3, secure=1, fading=1, ready=3, missed=1
    )
    before, early, late, today = known_on(knowledge, Source(7, "", deck), [0, 4, 90, 100])
    assert (before, round(early * 6, 1), round(late * 6, 1), round(today * 6, 1)) == (0, 1.0, 0.7, 3.7)


def levels_after(script):
    return Knowledge.of(Past(7, None, int(each[0]), each[1] == "+", 1) for each in script.split())


def test_right_answers_at_another_level_do_not_count_towards_going_up():
    assert levels_after("1+ 1+ 2+").levels == {"7": [2, 1]}


@pytest.mark.parametrize(("then", "level"), [("1+ 1+ 1+ 1+", 4), ("1- 1+ 1-", 4), ("6-", 4), ("2- 2-", 1)])
def test_sums_at_another_level_take_it_away_only_by_two_misses(then, level):
    assert levels_after(f"3+ 3+ 3+ {then}").levels["7"][0] == level


def test_a_level_is_known_as_well_as_those_above_it():
    (known,) = known_on(levels_after("1- 2+"), Source(7, "", generator="times", levels=(1, 4)), [1])
    assert known == pytest.approx(0.95 * 2 / 4, abs=0.01)


@pytest.mark.slow
@pytest.mark.parametrize("model", ["ACT-R", "MCM"])
def test_a_simulated_term_teaches_more_than_equal_turns(model):
    ours, theirs = (
        term.average([term.one_pupil(MODELS[model], policy, seed) for seed in range(6)])
        for policy in (term.REMEMBERING, term.EQUAL_TURNS)
    )
    assert ours.known > 1.08 * theirs.known and ours.covered > 0.9 > theirs.covered
