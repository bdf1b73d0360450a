from collections import Counter
from itertools import pairwise

import pytest

from game.questions.memory import Memory, Past
from tests.questions.quiz import asked_in, missing, next_run, quiz, texts, topic_of

TIMES = {"generator": "times", "highest_level": 4}


def test_topics_take_equal_turns_with_the_unseen_first_and_then_the_longest_unasked():
    asked = texts(asked_in(quiz(topic_of("a", 3) + topic_of("b", 7)), 28))
    assert [text[0] for text in asked] == list("ab" * 14)
    small, large = asked[::2], asked[1::2]
    assert len(set(small[:3])) == 3 and small == (small[:3] * 5)[:14]
    assert len(set(large[:7])) == 7 and large[7:] == large[:7]


def test_the_next_run_carries_on_where_the_last_left_off():
    run = quiz(topic_of("a", 12))
    first = texts(asked_in(run, 5))
    second = texts(asked_in(next_run(run), 12))
    assert len({*first, *second[:7]}) == 12 and second[7:] == first


def test_a_missed_question_returns_after_three_to_six_others_until_it_is_right_twice_running():
    gaps = Counter()
    for seed in range(20):
        asked = texts(asked_in(quiz(topic_of("a", 30), player={"seed": str(seed)}), 24, missing(0)))
        at = [position for position, text in enumerate(asked) if text == asked[0]]
        assert len(at) == 3
        gaps.update(later - earlier - 1 for earlier, later in pairwise(at))
    assert set(gaps) == {3, 4, 5, 6}


def test_a_miss_in_between_starts_the_count_again_and_undoes_mastering():
    script = iter([True, False, True, False, True, True])
    run, waiting = quiz(topic_of("a", 1)), []
    for _ in range(6):
        asked_in(run, 1, lambda asked: next(script))
        waiting.append((bool(run.memory.waiting), [event["type"] for event in run.events][-1]))
    assert [is_waiting for is_waiting, _ in waiting] == [False, True, True, True, True, False]
    assert [event == "mastered" for _, event in waiting] == [False] * 5 + [True]


def test_a_missed_question_is_asked_in_the_next_run_and_its_count_is_kept():
    run = quiz(topic_of("a", 30))
    missed = texts(asked_in(run, 2, missing(0)))[0]
    again = texts(asked_in(next_run(run), 20))
    assert again[0] == missed and again.count(missed) == 2
    while run.memory.waiting[next(iter(run.memory.waiting))][1] == 0:
        asked_in(run, 1)
    assert texts(asked_in(next_run(run), 20)).count(missed) == 1


@pytest.mark.parametrize("sizes", [(2,), (1, 1), (3,), (1, 5), (9,)])
@pytest.mark.parametrize("knows", [lambda asked: False, lambda asked: asked.text != "a0"])
def test_none_is_asked_twice_in_a_row_if_there_is_another(sizes, knows):
    run = quiz([each for name, size in zip("ab", sizes, strict=False) for each in topic_of(name, size)])
    asked = texts(asked_in(run, 20, knows))
    asked += texts(asked_in(next_run(run), 3, knows))
    assert all(one != other for one, other in pairwise(asked))


def test_a_generated_question_is_not_repeated_at_once():
    asked = asked_in(quiz(generated=[{"generator": "chance"}]), 80)
    assert all(one.recipe != other.recipe for one, other in pairwise(asked))


def test_levels_go_up_after_three_right_and_down_after_two_wrong_within_the_range():
    run = quiz(generated=[TIMES | {"lowest_level": 2}])
    levels = [each.level for each in asked_in(run, 24, missing(2, 13, 14, 15, 17, 18, 19, 20))]
    assert "".join(map(str, levels)) == "222222333444444333322222"
    assert asked_in(next_run(run), 1)[0].level == 3


def test_a_contest_asks_everyone_the_same_whatever_they_answer_with_choices_in_their_own_order():
    choices = [each | {"wrong": "v\nw\nx\ny\nz"} for each in topic_of("a", 9)]
    runs = [quiz(choices, [TIMES], player={"attempt": 1, "account_id": account}) for account in (1, 2)]
    knower, guesser = asked_in(runs[0], 30), asked_in(runs[1], 30, lambda asked: False)
    assert [(each.text, each.recipe) for each in knower] == [(each.text, each.recipe) for each in guesser]
    assert sum(one.choices != other.choices for one, other in zip(knower, guesser, strict=True)) > 12
    assert len(next_run(runs[1]).memory.waiting) == 9


def test_a_missed_question_waits_for_three_others_even_if_some_must_be_repeated():
    asked = texts(asked_in(quiz(topic_of("a", 3)), 8, missing(0)))
    assert asked[0] not in asked[1:4] and asked[0] in asked[4:]


def test_right_answers_at_another_level_do_not_count_towards_going_up():
    assert Memory.of(Past(7, None, level, True) for level in (1, 1, 2)).levels == {"7": [2, 1]}
