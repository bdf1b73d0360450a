"""Each kind, from what a teacher writes to what is marked."""

from itertools import permutations

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from game.dice import HIGHEST, LOWEST, QuickDice
from game.models import Question, Topic
from game.questions.kinds import KINDS, kind_of, mark, shuffled, with_keys
from game.questions.kinds.gaps import gaps_in, written_gap
from game.rules.asking import given_by, no_answer, right_move

EXAMPLES = {
    "choice": {"right": ["Lima"], "wrong": ["Quito", "Cusco"]},
    "typed": {"right": ["Lima"]},
    "number": {"right": ["9.8"], "tolerance": "0.1", "unit": "m/s²", "asks_unit": True},
    "several": {"kind": "several", "right": ["Bat", "Whale"], "wrong": ["Trout", "Newt"]},
    "order": {"kind": "order", "right": ["the", "cat", "saw", "the", "dog"]},
    "match": {"right": ["A => nucleus", "B => membrane"], "wrong": ["wall"]},
    "gaps": {"text": "Le {{chat|minou}} {{dort|~dorment}}."},
}


def written(**fields):
    question = Question(**{"text": "Q?", **fields})
    question.normalise()
    return question


def asked_from(topic=None, **fields):
    question = written(**fields)
    assert question.field_errors() == {}
    return shuffled(question.asked(topic or Topic()), QuickDice("1"))


def verdict(asked, *posted):
    """The reason for a refusal, or the mark."""
    reason = no_answer(asked, posted)
    return reason.key if reason else mark(asked, kind_of(asked).read(asked, posted))


@pytest.mark.parametrize("name", KINDS)
def test_every_kind_is_recognised_and_its_solution_is_right(name):
    asked = asked_from(**EXAMPLES[name])
    assert (asked.kind, mark(asked, given_by(right_move(asked), asked))) == (name, True)
    assert not mark(asked, "") and not mark(asked, []) and not mark(asked, "x") and not mark(asked, ["x"])


@pytest.mark.parametrize(
    ("name", "posted", "expected"),
    [
        ("several", ["Whale", "Bat"], True),
        ("several", ["Bat"], False),
        ("several", ["Bat", "Bat"], False),
        ("several", ["Bat", "Whale", "Newt"], False),
        ("several", ["Bat", "Newt"], False),
        ("several", [], "nothing_ticked"),
        ("several", ["Bat", "Whale", "Kraken"], "nothing_ticked"),
        ("order", ["the", "dog", "saw", "the", "cat"], False),
        ("order", ["the", "cat", "saw", "the", "cat"], "used_twice"),
        ("order", ["the", "cat", "saw", "the", ""], "parts_missing"),
        ("order", ["the", "cat", "saw", "the", "dog", "dog"], "parts_missing"),
        ("match", ["nucleus", "wall"], False),
        ("match", ["membrane", "nucleus"], False),
        ("match", ["nucleus"], "parts_missing"),
        ("match", ["nucleus", "anything"], "parts_missing"),
        ("gaps", ["MINOU", "dort"], True),
        ("gaps", ["chien", "dort"], False),
        ("gaps", ["chat", "dorment"], False),
        ("gaps", ["chat", "mange"], "parts_missing"),
        ("gaps", ["", "dort"], "parts_missing"),
        ("gaps", ["c" * 501, "dort"], "answer_too_long"),
        ("number", ["9,81 m/s^2"], True),
        ("number", ["9.8 metres per second²"], True),
        ("number", ["9.8"], False),
        ("number", ["9.8 m/s"], False),
        ("number", ["11 m/s²"], False),
        ("number", ["fast"], "no_number"),
    ],
)
def test_an_answer_is_right_only_when_all_of_it_is(name, posted, expected):
    assert verdict(asked_from(**EXAMPLES[name]), *posted) == expected


@pytest.mark.parametrize("items", ["ab", "abc", "aab", "aba", "abab", "cba", "abcdefghijkl"])
def test_an_order_is_never_shown_in_order(items):
    asked = asked_from(kind="order", right=list(items))
    for dice in (LOWEST, HIGHEST, *map(QuickDice, map(str, range(60)))):
        shown = shuffled(asked, dice).choices
        assert sorted(shown) == sorted(items) and list(dict.fromkeys(shown)) != list(dict.fromkeys(items))


def test_every_other_order_can_be_shown():
    asked = asked_from(kind="order", right=list("abc"))
    shown = {tuple(shuffled(asked, QuickDice(str(seed))).choices) for seed in range(80)}
    assert shown == set(permutations("abc")) - {tuple("abc")}


def test_what_is_offered_does_not_follow_which_answer_is_right():
    pairs = (["A => x", "B => y", "C => z"], ["A => z", "B => x", "C => y"])
    assert len({tuple(asked_from(right=each).choices) for each in pairs}) == 1
    lists = (asked_from(text=text).parts[0][2] for text in ("{{a|~b|~c}}", "{{c|~a|~b}}"))
    assert len(set(map(tuple, lists))) == 1


def test_one_line_to_order_is_split_into_its_words():
    assert written(kind="order", right=["Ich habe  Hunger"]).right == ["Ich", "habe", "Hunger"]


def test_gaps_share_one_list_unless_they_have_their_own():
    asked = asked_from(text="{{Bees|Wasps}} make {{honey}} and {{wax|~wool}}.", wrong=["Ants"])
    assert asked.text == "_____ make _____ and _____."
    assert list(map(sorted, kind_of(asked).lists(asked))) == [["Ants", "Bees", "honey"]] * 2 + [["wax", "wool"]]


def test_a_formulas_braces_and_bars_make_no_gap():
    asked = asked_from(text=r"\(\frac{{1}}{2}\) ____ is {{\(|\frac{1}{2}|\)|0.5}}, or {{a\|b}}")
    assert [part[1] for part in asked.parts] == [[r"\(|\frac{1}{2}|\)", "0.5"], ["a|b"]]
    assert kind_of(asked).frame(asked) == "\\(\\frac{{1}}{2}\\) ____ is \ufffc, or \ufffc"
    assert [verdict(asked, each, "a|b") for each in ("0,50", "1/2", "0.6")] == [True, False, False]


@settings(max_examples=60)
@given(
    st.lists(st.text("ab|~{}\\ ", min_size=1, max_size=5).map(lambda it: " ".join(it.split())), min_size=2, max_size=2)
)
def test_any_word_can_be_written_in_a_gap(words):
    right, wrong = words
    if right and wrong and not any(sign + each in word for word in words for sign in "\\" for each in "|~{}"):
        assert [gap[2:] for gap in gaps_in(f"x {written_gap([right], [wrong])} y")] == [([right], [wrong])]


def test_a_number_can_have_a_tolerance_of_its_own():
    asked, gap = asked_from(kind="number", right=["0", "42 ± 0.5"]), asked_from(text="π is {{3.14 ± 0.01}}")
    assert [verdict(asked, each) for each in ("0", "0.1", "42.5", "43")] == [True, False, True, False]
    assert [verdict(gap, each) for each in ("3.15", "3.16")] == [True, False]


def test_the_buttons_under_a_box_give_no_unit_or_word_away():
    first, second = with_keys([asked_from(right=["5"], unit=unit, asks_unit=True) for unit in ("Ω", "V")])
    assert first.keys == second.keys and {"Ω", "°", "²"} <= set(first.keys)
    assert len(with_keys([asked_from(text="un {{été}}")])[0].keys) > 1


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ({"kind": "several", "right": list("abcdefg"), "wrong": list("hijklm")}, "13 choices, and the most is 12"),
        ({"kind": "several", "right": ["a"]}, "nothing to choose"),
        ({"kind": "order", "right": list("abcdefghijklm")}, "13 parts, and the most is 12"),
        ({"kind": "order", "right": ["a", "a"]}, "two different items"),
        ({"kind": "order", "right": ["a", "b"], "wrong": ["c"]}, "has no wrong answers"),
        ({"kind": "match", "right": ["a => b", "c"]}, "“c” is not a pair"),
        ({"kind": "match", "right": ["a => b", "a => c"]}, "“a” is on the left of two"),
        ({"kind": "match", "right": ["a => b", "c => b"]}, "two different right sides"),
        ({"kind": "match", "right": [f"{n} => {n}" for n in range(13)]}, "13 parts"),
        ({"kind": "gaps"}, "It has no gap"),
        ({"text": "a {{b}} {{c} d"}, "two braces on each side"),
        ({"text": "a {{~b}}"}, "needs a word that is right"),
        ({"text": "{{a}}" * 13}, "13 parts"),
        ({"kind": "gaps", "text": "{{a}}", "right": ["a"]}, "in the question itself"),
        ({"right": ["5"], "asks_unit": True}, "Give the unit"),
    ],
)
def test_what_a_kind_refuses(fields, cause):
    assert cause in " ".join(written(**fields).field_errors().values())


def test_the_limits_themselves_are_allowed():
    for fields in ({"right": ["a"], "wrong": list("bcdefgh")}, {"kind": "order", "right": list("abcdefghijkl")}):
        assert len(asked_from(**fields).choices) in (8, 12)


def test_a_stated_kind_keeps_braces_and_arrows_as_text():
    assert asked_from(kind="typed", text="What is {{x}}?", right=["a => b", "c => d"]).text == "What is {{x}}?"


def test_one_picture_with_other_letters_is_another_answer():
    here, there = (f'![a]({"0" * 32}-9x9.png "{place}")' for place in ("10,10", "80,80"))
    choice = asked_from(right=[here], wrong=[there])
    assert [mark(choice, each) for each in (here, here.replace("[a]", "[b]"), there)] == [True, True, False]
    assert verdict(asked_from(right=[f"{here} => x", f"{there} => y"]), "x", "y") is True
    assert "differ only" in written(right=[here], wrong=[here.replace("[a]", "[b]")]).field_errors()["wrong"]
    assert "cannot type" in written(right=[here]).field_errors()["right"]


@pytest.mark.parametrize("kind", ["several", "order", "match"])
def test_answers_that_a_form_would_post_alike_are_refused(kind):
    twins = ["if x:\n    go()", "if x:\ngo()"]
    right = [f"{at} => {each}" for at, each in enumerate(twins)] if kind == "match" else twins
    assert "differ only" in str(written(kind=kind, right=right).field_errors())
    assert written(right=twins[:1], wrong=twins[1:]).field_errors() == {}


def test_a_gap_inside_a_formula_would_show_its_answer():
    assert "inside a formula" in written(text=r"\(3 \times {{4}} = 12\) so {{yes}}").field_errors()["text"]


def test_milli_is_not_mega():
    asked = asked_from(right=["5"], unit="mW", asks_unit=True)
    assert [mark(asked, each) for each in ("5 mW", "5 MW")] == [True, False]
