from fractions import Fraction

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from game.dice import QuickDice
from game.questions import numbers
from game.questions.asked import Asked
from game.questions.generators import asked_by
from game.questions.kinds import mark, shuffled
from game.questions.spelling import comparable


@pytest.mark.parametrize(
    ("right", "typed"),
    [
        ("Bogotá", "  BOGOTA. "),
        ("Bogotá", "Bogota\u0301"),
        ("New York", "newyork"),
        ("x + 1", "X+1"),
        ("Αθήνα", "ΑΘΗΝΑ"),
        ("λόγος", "λογοσ"),
        ("Łódź", "lodz"),
        ("Straße", "STRASSE"),
        ("cœur", "coeur"),
        ("l'eau", "l’eau"),
        ('"Hi"', "«Hi»"),
        ("1939-45", "1939 – 45"),
        ("1 1/2", "1½"),
        ("etc.", "etc"),
        ("-3", "−3"),
        ("ABC", "ＡＢＣ"),
        ("ガ", "ｶﾞ"),
        ("שלום", "\u200fשלום"),
        (".", "."),
        ("=", "="),
    ],
)
def test_typed_answers_that_are_the_same(right, typed):
    assert mark(Asked("typed", ["another", right]), typed) is True


@pytest.mark.parametrize(
    ("right", "typed"),
    [
        ("-3", "3"),
        ("3/5", "9/15"),
        ("1 1/2", "11/2"),
        ("11/2", "1½"),
        ("か", "が"),
        ("мой", "мои"),
        ("10²", "102"),
        ("007", "7"),
        ("≠", "="),
        ("3.5", "35"),
        ("C++", "C"),
        ("कि", "क"),
    ],
)
def test_typed_answers_that_differ(right, typed):
    assert mark(Asked("typed", [right]), typed) is False


def test_an_exact_topic_needs_capitals_and_accents_and_no_more():
    asked = Asked("typed", ["l'Été"], accents=True, capitals=True)
    typed = ["l’ E\u0301te\u0301.", "l'été", "l'Ete"]
    assert [mark(asked, each) for each in typed] == [True, False, False]


def test_choices_are_told_apart_exactly():
    asked = Asked("choice", ["Co"], choices=["Co", "CO"])
    assert [mark(asked, each) for each in asked.choices] == [True, False]


@pytest.mark.parametrize(
    ("value", "spellings"),
    [
        ("0.5", "0.5|.5|0,5|1/2|½|0.50|2 / 4|٠٫٥|०.५|０．５|+0.5|5e-1|0.5."),
        ("1.5", "1 1/2|1½|1 ½|3/2|1,5|1,500"),
        ("-3", "-3|−3|– 3|-3.0|-6/2|-٣"),
        ("-1.5", "-1 1/2|−1½"),
        ("1250", "1250|1,250|1.250|1 250|1\u202f250|1'250|١٬٢٥٠|1,250.00"),
        ("0.2431", "2431/10,000|2,431/10,000|2 431/10 000|2431/10.000|٢٤٣١/١٠٠٠٠"),
        ("1.125", "1 125/1000"),
        ("1.25", "1,250|1.250"),
        ("1234.5", "1.234,5|1,234.5|1 234,5"),
        ("100000", "1,00,000|100.000"),
        ("1.6e-19", "1.6E-19|1.6 × 10^-19|1,6x10⁻¹⁹|0.00000000000000000016"),
    ],
)
def test_spellings_of_a_number(value, spellings):
    assert [each for each in spellings.split("|") if not mark(Asked("number", [value]), each)] == []


@pytest.mark.parametrize(
    ("value", "typed"),
    [("3", "-3"), ("5.5", "1½"), ("0.1", "0.10000000000000001"), ("1/3", "0.3333"), ("125", "0,125"), ("0", "1.6e-19")],
)
def test_numbers_are_compared_exactly(value, typed):
    assert mark(Asked("number", [value]), typed) is False


@pytest.mark.parametrize(
    "typed",
    [
        "",
        "two",
        "1/0",
        "1e999999999",
        "9" * 101,
        "10²",
        "1 2",
        "1,2,3",
        "--3",
        "nan",
        "inf",
        "1_000",
        "2.54 kg",
        ".",
        "cm",
        "1d5",
    ],
)
def test_what_is_no_number(typed):
    assert mark(Asked("number", ["2.54"], unit="cm"), typed) is None


@pytest.mark.parametrize(
    ("unit", "typed"),
    [
        ("cm", "5cm"),
        ("cm", "5 CM."),
        ("%", "5 %"),
        ("£", "£5"),
        ("cm²", "5 cm2"),
        ("m²", "5 m^2"),
        ("°C", "5 ° C"),
        ("e", "5e"),
        ("cm", "5 centimetres"),
        ("Sekunden", "5 s"),
    ],
)
def test_the_unit_may_be_typed(unit, typed):
    assert mark(Asked("number", ["5"], unit=unit), typed) is True


def test_a_chance_may_be_a_decimal_or_a_fraction_but_another_percentage_may_not():
    twice = asked_by({"form": "twice", "answer": "30.25", "unit": "%", "event": "run"}, 3)
    assert all(mark(twice, each) for each in ("30.25", "30,25 %", "0.3025", "121/400"))
    assert not any(mark(twice, each) for each in ("0.3025%", "3.025", "3025"))
    assert not mark(asked_by({"form": "what_percent", "answer": 25, "unit": "%"}, 3), "0.25")


def test_the_edge_of_a_tolerance_is_inside_it():
    asked = Asked("number", ["2.54"], tolerance="0.05")
    assert [mark(asked, each) for each in ("2.4899", "2.49", "2.59", "2.5901")] == [False, True, True, False]


def test_a_teachers_value_is_never_guessed():
    values = ["3,145", "3.145", "3,1450", "0,145", "3,145,000", "1 125/1000"]
    assert list(map(numbers.stated, values)) == [None, *map(Fraction, ("3.145", "3.145", "0.145", "3145000", "9/8"))]


@pytest.mark.slow
@settings(max_examples=400)
@given(st.text("0123456789.,/ -−+e^x×½⁻²٣٫٬'_", max_size=14) | st.text(max_size=20))
def test_any_text_is_marked_without_a_crash_and_equals_itself(text):
    assert mark(Asked("number", ["1"], unit=text), text + "x") in (None, False, True)
    if numbers.stated(text) is not None:
        assert mark(Asked("number", [text]), text) is True
    if comparable(text):
        assert mark(Asked("typed", [text]), text) is True


@given(st.integers(-(10**12), 10**12), st.integers(0, 6))
def test_a_decimal_is_read_as_python_reads_it(digits, places):
    value = Fraction(digits, 10**places)
    text = numbers.in_decimals(value)
    assert numbers.stated(text) == Fraction(text) == value
    assert value in numbers.readings(text.replace(".", ",")).values()


def orders(*choices):
    return {
        tuple(shuffled(Asked("choice", choices[:1], choices=choices), QuickDice(str(n))).choices) for n in range(80)
    }


def test_choices_are_shuffled_but_for_true_and_false_and_those_that_sum_up():
    assert len(orders("x", "y", "z")) == 6
    assert orders("FALSE", "TRUE") == orders("TRUE", "FALSE") == {("TRUE", "FALSE")}
    last = ("All of the above", "None of these")
    assert orders(*last, "x", "y") == orders(*last[::-1], "x", "y") == {("x", "y", *last), ("y", "x", *last)}
    assert len(orders("All mammals", "None swim")) == 2


@pytest.mark.parametrize(
    "last",
    [
        *("A and B are correct", "Both (a) and (c)", "A mix of a and c", "a, b and c", "Neither A nor B", "B & C only"),
        *("Only A", "Les réponses A et B", "A y C son correctas", "Sowohl A als auch B", "The same as option B"),
    ],
)
def test_choices_that_name_letters_keep_their_order(last):
    assert orders(last, "z", "x", "y") == {("z", "x", "y", last)}
    assert {tuple(each for each in order if each != "z") for order in orders("z", "y", "x", last)} == {("y", "x", last)}


@pytest.mark.parametrize("choice", ["a cat and a dog", "Vitamin C and a rest", "a + b or c + d", "Il a et il est"])
def test_other_choices_with_lone_letters_are_shuffled(choice):
    assert len(orders(choice, "x", "y")) == 6


def test_a_fixed_letter_puts_the_right_answer_in_its_place():
    asked = Asked("choice", ["x"], choices=["x", "z", "y", "A and B"], fixed_letter="b")
    assert {tuple(shuffled(asked, QuickDice(str(n))).choices) for n in range(20)} == {("z", "x", "y", "A and B")}
