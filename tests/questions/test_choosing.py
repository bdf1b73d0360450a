from collections import Counter
from itertools import pairwise

import pytest

from game.dice import QuickDice
from game.questions.agenda import MOST_OLD_MISSES, agenda_for
from game.questions.asked import TYPED, Asked
from game.questions.bank import Bank, Deck, Source
from game.questions.knowledge import Knowledge, Past
from game.questions.memory import Memory
from tests.questions.quiz import TODAY, asked_in, missing, next_run, quiz, texts, topic_of, with_agenda

TIMES = {"generator": "times", "highest_level": 4}


def unit(number, size=20, is_now=False):
    """Its questions' ids are in the hundreds of its number."""
    questions = (Asked(TYPED, ["yes"], id=100 * number + each, topic_id=number) for each in range(size))
    return Source(number, "", Deck(questions), is_now=is_now)


def answered(topic, days_ago, right=True):
    return [Past(topic.id, int(key), 0, right, TODAY - days_ago) for key in topic.deck.ids]


def chosen(topics, answers, count, homework=()):
    """What a pupil who knows everything is asked today."""
    bank, memory, dice = Bank.of(topics, {}).with_homework(homework), Memory(), QuickDice("1")
    memory.take_up(agenda_for(Knowledge.of(answers), bank, TODAY, dice))
    found = []
    for _ in range(count):
        found.append(asked := memory.next_question(bank, dice))
        memory.learn(Past(asked.topic_id, asked.id, asked.level, True), dice)
    return found


def topics_of(questions):
    return "".join(str(each.topic_id) for each in questions)


def test_half_are_from_now_however_many_topics_there_are_to_revisit():
    old = [unit(number) for number in range(1, 9)]
    asked = chosen([*old, unit(9, is_now=True)], [past for each in old for past in answered(each, 9)], 30)
    assert [each.topic_id == 9 for each in asked] == [True, False] * 15
    assert len({each.id for each in asked}) == 30


def test_every_unseen_question_of_now_comes_before_a_seen_one():
    seen, unseen, old = unit(1, is_now=True), unit(2, 5, is_now=True), unit(3)
    asked = chosen([seen, unseen, old], answered(old, 20) + answered(seen, 1), 14)
    assert topics_of(asked[::2]) == "2222211"


@pytest.mark.parametrize("is_now", [True, False])
def test_a_side_with_nothing_to_offer_gives_way(is_now):
    done_today, other = unit(1, is_now=is_now), unit(2, 6, is_now=not is_now)
    assert topics_of(chosen([done_today, other], answered(done_today, 0), 8)) == "22222211"


def test_reviews_go_by_what_they_gain_and_not_by_what_is_most_forgotten():
    hopeless, ripe, fresh = unit(1, 3), unit(2, 3), unit(3, 3)
    lapses = [past for day in (64, 62, 60) for past in answered(hopeless, day, False) + answered(hopeless, day)]
    answers = lapses + answered(ripe, 14) + answered(fresh, 9) + answered(fresh, 1)
    traces = Knowledge.of(answers).traces
    assert traces["100"].recall(TODAY) < traces["200"].recall(TODAY) < traces["300"].recall(TODAY)
    assert topics_of(chosen([hopeless, ripe, fresh], answers, 9))[:3] == "222"


def test_a_backlog_of_unseen_questions_shares_its_half_with_reviews():
    now, seen, backlog = unit(1, 40, is_now=True), unit(2), unit(3, 99)
    counts = Counter(topics_of(chosen([now, seen, backlog], answered(seen, 7), 30)))
    assert counts["1"] == 15 and min(counts["2"], counts["3"]) >= 3


def test_only_a_few_old_misses_come_before_the_new_unit():
    old, now = unit(1), unit(2, is_now=True)
    assert topics_of(chosen([old, now], answered(old, 3, False), 4)) == "1" * MOST_OLD_MISSES + "2"


def test_a_generated_topic_joins_in_at_the_pupils_level_on_either_side():
    answers = [Past(1, None, 1, True, TODAY - 9)] * 3
    for is_now in (True, False):
        topics = [Source(1, "", generator="times", levels=(1, 4), is_now=is_now), unit(2, is_now=not is_now)]
        asked = chosen(topics, answers, 8)
        assert [each.level for each in asked if each.recipe] == [2, 2, 2, 3]


def test_short_lessons_reach_every_topic_of_now():
    topics, answers = [unit(number, is_now=True) for number in range(1, 10)], []
    for _ in range(3):
        answers += [Past(each.topic_id, each.id, 0, True, TODAY) for each in chosen(topics, answers, 3)]
    assert sorted(each.topic_id for each in answers) == list(range(1, 10))


def test_homework_takes_every_second_turn_and_the_others_still_alternate():
    assert topics_of(chosen([unit(1, is_now=True), unit(2)], [], 8, homework=[unit(3, 2)])) == "31323132"


def test_when_all_have_been_answered_today_the_longest_unasked_is_next():
    run = with_agenda(quiz(topic_of("a", 3) + topic_of("b", 9)))
    first = texts(asked_in(run, 5))
    second = texts(asked_in(next_run(run), 12))
    assert len({*first, *second[:7]}) == 12 and second[7:] == first


def test_a_missed_question_returns_after_three_to_six_others_until_it_is_right():
    gaps = Counter()
    for seed in range(20):
        misses = iter([False, False])
        run = with_agenda(quiz(topic_of("a", 30), player={"seed": str(seed)}))
        first = texts(asked_in(run, 1, lambda asked, misses=misses: next(misses)))
        asked = first + texts(asked_in(run, 23, lambda it, m=misses, f=first: [it.text] != f or next(m, True)))
        at = [position for position, text in enumerate(asked) if text == asked[0]]
        assert len(at) == 3
        gaps.update(later - earlier - 1 for earlier, later in pairwise(at))
    assert set(gaps) == {3, 4, 5, 6}


def test_putting_a_miss_right_is_a_deed():
    run, deeds = with_agenda(quiz(topic_of("a", 1))), []
    for right in (True, False, True, True):
        asked_in(run, 1, lambda asked, right=right: right)
        deeds.append(run.events[-1]["type"] == "mastered")
    assert deeds == [False, False, True, False]


def test_a_missed_question_opens_the_next_run():
    run = with_agenda(quiz(topic_of("a", 30)))
    missed = texts(asked_in(run, 2, missing(0)))[0]
    again = texts(asked_in(next_run(run), 20))
    assert again[0] == missed and again.count(missed) == 1


@pytest.mark.parametrize("sizes", [(2,), (1, 1), (3,), (1, 5), (9,)])
@pytest.mark.parametrize("knows", [lambda asked: False, lambda asked: asked.text != "a0"])
def test_none_is_asked_twice_in_a_row_if_there_is_another(sizes, knows):
    run = with_agenda(quiz([each for name, size in zip("ab", sizes, strict=False) for each in topic_of(name, size)]))
    asked = texts(asked_in(run, 20, knows))
    asked += texts(asked_in(next_run(run), 3, knows))
    assert all(one != other for one, other in pairwise(asked))


def test_a_generated_question_is_not_repeated_at_once():
    asked = asked_in(quiz(generated=[{"generator": "chance"}]), 80)
    assert all(one.recipe != other.recipe for one, other in pairwise(asked))


def test_levels_go_up_after_three_right_and_down_after_two_wrong_within_the_range():
    run = with_agenda(quiz(generated=[TIMES | {"lowest_level": 2}]))
    levels = [each.level for each in asked_in(run, 24, missing(2, 13, 14, 15, 17, 18, 19, 20))]
    assert "".join(map(str, levels)) == "222222333444444333322222"
    assert asked_in(next_run(run), 1)[0].level == 3


def test_in_a_contest_topics_take_equal_turns_with_the_unasked_first():
    asked = texts(asked_in(quiz(topic_of("a", 3) + topic_of("b", 7), player={"attempt": 1}), 28))
    assert [text[0] for text in asked] == list("ab" * 14)
    small, large = asked[::2], asked[1::2]
    assert len(set(small[:3])) == 3 and small == (small[:3] * 5)[:14]
    assert len(set(large[:7])) == 7 and large[7:] == large[:7]


def test_a_contest_asks_everyone_the_same_whatever_they_answer_with_choices_in_their_own_order():
    choices = [each | {"wrong": "v\nw\nx\ny\nz"} for each in topic_of("a", 9)]
    runs = [quiz(choices, [TIMES], player={"attempt": 1, "account_id": account}) for account in (1, 2)]
    knower, guesser = asked_in(runs[0], 30), asked_in(runs[1], 30, lambda asked: False)
    assert [(each.text, each.recipe) for each in knower] == [(each.text, each.recipe) for each in guesser]
    assert sum(one.choices != other.choices for one, other in zip(knower, guesser, strict=True)) > 12
    assert len(next_run(runs[1]).memory.waiting) == 9


def test_a_missed_question_waits_for_three_others_even_if_some_must_be_repeated():
    asked = texts(asked_in(with_agenda(quiz(topic_of("a", 3))), 8, missing(0)))
    assert asked[0] not in asked[1:4] and asked[0] in asked[4:]
