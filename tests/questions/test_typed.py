"""Typed answers, marked as a teacher would mark them."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from game.questions.asked import Asked
from game.questions.differences import differences
from game.questions.kinds import KINDS, kind_of, mark, with_keys
from game.questions.variants import variants

# A key, what is right for it, and what is wrong, whichever switches are on.
MARKS = [
    ("¿Cómo estás?", "Cómo estás?|Cómo estás|¿Cómo estás|Cómo estás.", "Cómo estás!|Cómo"),
    ("Merci !", "Merci|Merci!|Merci.", "Merci ?"),
    ("Paris", "Paris!|Paris?", "Pari"),
    ("Hola, ¿qué tal?", "Hola qué tal|Hola, qué tal", "Hola"),
    ("U.S.A.", "USA|U.S.A", "US"),
    ("你好！", "你好", "你"),
    ("5!", "5 !", "5"),
    ("5", "5.", "5!"),
    ("n!", "n!", "n"),
    ("nPn = n!", "nPn=n!", "nPn = n"),
    ("?", "?", "!|."),
    ("1,5", "1,5", "15"),
    ("x, y", "x,y", "xy"),
    ("math.pi", "math.pi", "mathpi"),
    ("H₂O", "H2O|H_2O", "H^2O|HO"),
    ("H2O", "H₂O", "H²O"),
    ("x²", "x^2|x^(2)|x**2|x^{2}", "x2|2x"),
    ("x^2 + 3x", "x² + 3x", "x2 + 3x"),
    ("10²", "10^2", "102"),
    ("10⁻³", "10^-3|10^(−3)", "10-3"),
    ("xⁿ⁺¹", "x^(n+1)", "x^n+1"),
    ("Ca²⁺", "Ca2+|Ca^2+|Ca^(2+)", "Ca"),
    ("101₂", "101_2", "1012"),
    ("line_2", "line_2", "line2"),
    ("1ᵉʳ", "1er", "1"),
    (r"\(\frac{3}{4}\)", "3/4|¾", "6/8|34"),
    (r"\(x^{2} + \frac{x+1}{2}\)", "x² + (x+1)/2", "x² + x+1/2"),
    (r"\(45^\circ\)", "45°|45", "54"),
    ("20%", "20|20 %|20.0|20 percent", "2|0.2|20 cm|$20"),
    ("$4.50", "4.50|4.5|$4.5|4,50|4.50$|4.5 dollars", "450|£4.50|-4.50"),
    ("4,50 €", "4,5|€4.50|4,50 euros", "45"),
    ("12 cm", "12|12cm|12.0 cm|12 centimetres|12 Zentimeter", "12 m|13 cm|12 cm²|cm"),
    ("12 cm²", "12|12 cm2|12cm^2", "12 cm|122"),
    ("-5 °C", "−5|-5°C|-5 degrees Celsius", "5|-5 °F"),
    ("60 km/h", "60|60 kilometres per hour", "60 km|h"),
    ("60 km / h", "60", "60 km"),
    ("1,250 kg", "1250|1 250 kg", "125"),
    ("3/4 km", "3/4|¾ km", "6/8|0.75"),
    ("44 BC", "44BC", "44"),
    ("7 pm", "7pm", "7|7 am"),
    ("5 million", "5million", "5"),
    ("2x", "2 x", "2"),
    ("3rd", "3rd", "3"),
    ("big / tall", "big|tall|big/tall|tall / big|big, tall", "big / small|bigtall|small"),
    ("big/tall", "big|tall", "bi"),
    ("to run/to jog", "to run|to jog", "to"),
    ("he/she is", "he is|she is", "he|is"),
    ("amigo/a", "amigo|amiga", "a"),
    ("to take (a bus)", "to take|to take a bus|to take (a bus)", "a bus|bus|to take a"),
    ("to take (a bus / a train)", "to take|to take a train", "a train"),
    ("l'élève (m/f)", "l'élève|l’élève (m/f)", "f|m|l'élève (m"),
    ("(to) eat", "eat|to eat", "to"),
    ("un(e) ami(e) / copain", "copain", "e"),
    ("étudiant(e)", "étudiant|étudiante", "étudiants"),
    ("(s')appeler", "appeler|s'appeler", "s'"),
    ("1789 (the Revolution)", "1789", "the Revolution"),
    ("km/h", "km / h", "km|h"),
    ("miles/hour", "miles / hour", "miles"),
    ("distance / time", "distance/time", "distance|time"),
    ("base × height / 2", "base*height/2", "2"),
    ("3 / 4", "3/4", "3|4"),
    ("dy / dx", "dy/dx", "dy"),
    ("TCP/IP", "TCP / IP", "TCP"),
    ("and/or", "and/or", "and"),
    ("f(x)", "f (x)", "f|fx"),
    ("sin (x)", "sin(x)", "sin"),
    ("log(e)", "log(e)", "log"),
    ("2 (x + 1)", "2(x+1)", "2|2x+1"),
    ("(3, 4)", "(3,4)", "34"),
    ("Ca(OH)₂", "Ca(OH)2", "Ca2|CaOH2"),
    ("iron (III) oxide", "iron(III) oxide", "iron oxide"),
    ("the dog", "dog", "a dog|the"),
    ("nucleus", "the nucleus|a nucleus|The nucleus", "anucleus"),
    ("an apple", "apple", "a apple"),
    ("A friend", "friend", "A"),
    ("le chien", "le chien", "chien|la chien"),
    ("A minor", "A minor", "minor"),
    ("A positive", "A positive", "positive"),
    ("a mangé", "a mangé", "mangé"),
    ("a veces", "a veces", "veces"),
    ("a few", "a few", "few"),
    ("sœur", "soeur", "seur"),
    ("молоко́", "молоко", "малако"),
    ("й", "й", "и"),
    ("їжак", "їжак", "іжак"),
    ("が", "が", "か"),
    ("3/5", "٣/٥|३/५|３／５", "6/10|0.6|٦/١٠"),
    ("2431/10000", "2431/10,000|2,431/10,000", "0.2431"),
]


def typed(*right, **more):
    return Asked("typed", right, **more)


@pytest.mark.parametrize(("key", "right", "wrong"), MARKS)
def test_what_is_right_and_what_is_still_wrong(key, right, wrong):
    for asked in (typed(key), typed(key, accents=True, capitals=True)):
        assert [each for each in right.split("|") if not mark(asked, each)] == []
        assert [each for each in wrong.split("|") if mark(asked, each)] == []


@pytest.mark.parametrize(
    ("key", "bare"),
    [("ёлка", "елка"), ("كِتَاب", "كتاب"), ("أَكَلَ", "اكل"), ("שָׁלוֹם", "שלום"), ("Mädchen", "Maedchen"), ("Fuß", "Fuss")],
)
def test_optional_marks_may_be_left_off_unless_accents_count(key, bare):
    assert (mark(typed(key), bare), mark(typed(key, accents=True), bare)) == (True, False)


@pytest.mark.parametrize(
    ("accents", "capitals", "right"),
    [(False, False, "Été été Ete ete"), (True, False, "Été été"), (False, True, "Été Ete"), (True, True, "Été")],
)
def test_accents_and_capitals_are_two_switches(accents, capitals, right):
    asked = typed("Été", accents=accents, capitals=capitals)
    assert [each for each in ("Été", "été", "Ete", "ete") if mark(asked, each)] == right.split()


@pytest.mark.parametrize(
    ("question", "key", "short", "is_right"),
    [
        ("How many legs has a spider?", "8 legs", "8", True),
        ("Name them.", "8 legs", "8", False),
        ("How long is half of 10m?", "5m", "5", True),
        ("Simplify 2m + 3m.", "5m", "5", False),
        ("Add a comma: Let us eat Grandma", "Let us eat, Grandma", "Let us eat Grandma", False),
        ("Translate it.", "Let us eat, Grandma", "Let us eat Grandma", True),
        ("Add a or an: apple", "an apple", "apple", False),
        ("Give the formula for the mean.", "total / count", "total", False),
    ],
)
def test_the_question_decides_what_may_be_left_out(question, key, short, is_right):
    assert mark(typed(key, text=question), short) is is_right


@pytest.mark.parametrize(
    ("answer", "shown"),
    [
        ("eleve", "élève"),
        ("Élève", "élève"),
        ("élève", ""),
        ("pupil", ""),
        ("the pupil", ""),
        ("Pupil", "pupil / child"),
    ],
)
def test_the_spelling_is_shown_only_after_a_slip(answer, shown):
    assert KINDS["typed"].forgiven_spelling(typed("élève", "pupil / child"), answer) == shown


def marked(pieces):
    return "".join(f"[{text}]" if differs else text for text, differs in pieces)


@pytest.mark.parametrize(
    ("asked", "answer", "expected"),
    [
        (typed("necessary"), "Neccessery", ("Ne[c]cess[e]ry", "necess[a]ry")),
        (typed("élève"), "elave", ("el[a]ve", "él[è]ve")),
        (typed("élève", accents=True), "éleve", ("él[e]ve", "él[è]ve")),
        (typed("huge", "big / tall"), "tell", ("t[e]ll", "big / t[a]ll")),
        (typed("le chien"), "chien", ("chien", "[le] chien")),
        (typed("كِتَاب"), "كتب", ("كتب", "كِتَ[ا]ب")),
    ],
)
def test_a_near_miss_is_marked_where_it_differs(asked, answer, expected):
    found = differences(asked, answer)
    assert (marked(found.given), marked(found.right)) == expected


def test_another_word_altogether_is_not_marked():
    assert differences(typed("Paris"), "Rome") is None


def keys_of(kind, *answers, **more):
    (keys,) = {each.keys for each in with_keys([Asked(kind, [answer], **more) for answer in answers])}
    return keys


def test_the_buttons_are_the_topics_and_never_one_answers():
    assert keys_of("typed", "Été", "garçon", "dog", "x² – ¿", "кот") == "çé²¿"
    assert keys_of("typed", "Été", "ça", capitals=True) == "çÉé"
    assert keys_of("typed", "cat", "λόγος", "“dog”") == ""
    assert set(keys_of("typed", "été", "chat")) > {"é"}
    assert set(keys_of("typed", "éèêë")) > set("éèêë")


def test_a_number_gets_the_signs_that_its_topic_needs():
    assert [keys_of("number", "4", other) for other in ("12", "-3", "0.5", "1/2")] == ["", "−", ".", "/"]
    assert keys_of("number", "-3") == "−./"


def test_a_wrong_answer_gets_its_own_reply_or_else_the_explanation():
    replies = [("equater", "Check the spelling.")]
    asked = typed("equator", explanation="It circles the Earth.", replies=replies)
    assert [kind_of(asked).feedback(asked, each) for each in ("Equater", "pole", "")] == [
        replies[0][1],
        *[asked.explanation] * 2,
    ]
    asked = Asked("number", ["1969"], replies=[("1969 ± 2", "Close.")])
    assert [kind_of(asked).feedback(asked, each) for each in ("1971", "1972")] == ["Close.", ""]


PIECES = [*"()[]/ ,.?!¿$%^_²₂-−é", "big", "the ", "a ", "12", "cm", "o/a", r"\(", r"\)", r"\frac{1}{2}"]


@pytest.mark.slow
@settings(max_examples=300)
@given(*[st.lists(st.sampled_from(PIECES), min_size=1, max_size=9).map("".join)] * 2)
def test_any_key_accepts_each_of_its_variants_and_marks_any_answer(key, answer):
    asked = typed(key)
    assert all(mark(asked, each) is not False for each in variants(key))
    if mark(asked, answer) is False and (found := differences(asked, answer)):
        assert ["".join(text for text, _ in side) for side in (found.given, found.right)] == [answer, key]
