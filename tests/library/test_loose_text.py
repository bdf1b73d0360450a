"""Quizzes and lists as people and chatbots write them."""

import re

import pytest
from django.utils import translation
from hypothesis import given, settings
from hypothesis import strategies as st

from game.files.grid import SheetError
from game.library.example import chatbot_prompt, example
from game.library.formats.registry import read_source
from tests.library.files import briefs, parsed, read

GAS, METAL = ("Which is a gas?", "choice", "Neon", "Iron|Salt"), ("Which is a metal?", "choice", "Tin", "Air|Oil")
STARTS = [
    "",
    "{n}. ",
    "{n}) ",
    "{n}°) ",
    "{n} - ",
    "{n} ",
    "2.{n} ",
    "Q{n}: ",
    "**{n}.** ",
    "### Question {n}\n",
    "Frage {n}: ",
]
LETTERS = ["{A}) ", "{A}. ", "({a}) ", "{A}: ", "   - {a}) ", "**{A})** ", "{A} - ", "{a}.\t"]
ANSWERS = [
    *("Answer: {A}", "ANSWER: {a}", "**Answer:** {A}) {text}", "✅ Correct answer: {text}", "The answer is {A}."),
    *("Réponse\u00a0: {a}", "Respuesta correcta: ({A})", "→ Antwort {A} ist richtig.", "(Answer: {A})", "Ans. ({a})"),
    *("Answer: {text} ({A})", "Answer:\n{A}) {text}", "<details><summary>Show</summary>{A}. {text}</details>"),
]
MARKS = ["*{letter}{text}", "{letter}{text}*", "{letter}{text} ✔️", "{letter}**{text}**", "{letter}{text} (correct)"]


def quiz(start, letter, between, answer="", marked="{letter}{text}"):
    questions = []
    for n, (text, choices, right) in enumerate([(GAS[0], "Iron Neon Salt", 1), (METAL[0], "Air Oil Tin", 2)], 1):
        named = [{"A": "ABC"[at], "a": "abc"[at], "text": each} for at, each in enumerate(choices.split())]
        rows = [
            (marked if at == right else "{letter}{text}").format(letter=letter.format(**each), **each)
            for at, each in enumerate(named)
        ]
        questions.append(f"{start.format(n=n)}{text}\n{between.join(rows)}\n{answer.format(**named[right])}".strip())
    return questions


AROUND = st.sampled_from(
    [("", ""), ("Sure! Here is a quiz:\n\n# Matter\n\n", "\n\nWould you like me to:\n- add more?\n- make it harder?")]
)


@pytest.mark.slow
@settings(max_examples=250)
@given(*map(st.sampled_from, (STARTS, LETTERS, ANSWERS, ["\n", "\n\n"], ["\n", "\n\n", "\n\n---\n\n"])), AROUND)
def test_any_mix_of_styles_gives_the_same_questions(start, letter, answer, between, gap, around):
    assert briefs(around[0] + gap.join(quiz(start, letter, between, answer)) + around[1]) == [GAS, METAL]


@pytest.mark.parametrize("between", ["\n", " ", "\t", " | "])
@pytest.mark.parametrize("marked", MARKS)
def test_a_starred_ticked_or_bold_choice_is_the_answer(marked, between):
    assert briefs("\n\n".join(quiz("{n}. ", "{A}) ", between, marked=marked))) == [GAS, METAL]


@pytest.mark.parametrize(
    "key",
    [
        "Answer key\n1. B\n2. C",
        "**Corrigé :** 1-b, 2-c",
        "Lösung: 1B 2C",
        "Answers: B, C",
        "Lösungen\n1 B 2 C",
        "## Respuestas\nB) Neon\nC) Tin",
        "1. B\n2. C",
        "Answers\n1. Which is a gas? – Neon\n2. Which is a metal? – Tin\n\nLet me know if you need more!",
        "Key\n| Question | Answer |\n|---|---|\n| 1 | B |\n| 2 | C |",
        "For the teacher\n\n| Q | Answer | Why |\n|-|-|-|\n| 1 | **B** | So. |\n| 2 | C | So. |",
        "Grille\nQuestion\t1\t2\nRéponse\tB\tC",
        "Answers\nQuestion\tAnswer\tExplanation\n1\tB\tSo.\n2\tC\tSo.",
    ],
)
def test_a_key_at_the_end(key):
    assert briefs("\n".join(quiz("{n}. ", "{a}) ", "\n")) + "\n\n" + key) == [GAS, METAL]


@pytest.mark.parametrize(
    "key",
    [
        "Part A\n1. B\n2. C\nPart B\n1. False – it is a star\n2. Au",
        "Part B: 1. False; 2. Au\nPart A: 1. B; 2. C",
        "1. B\n2. C\n3. False\n4. Au",
        "I. Matter\n1. B\n2. C\nII. More\n1. False\n2. Au",
    ],
)
def test_a_keys_numbers_may_begin_again_in_each_section(key):
    first = "\n".join(quiz("{n}. ", "{A}. ", "  "))
    text = f"Part A\n{first}\n\nPart B\n1. The Sun is a planet. (True/False)\n2. Gold is ___.\n\nAnswer key\n{key}"
    assert briefs(text) == [
        GAS,
        METAL,
        ("The Sun is a planet.", "choice", "False", "True"),
        ("Gold is ___.", "typed", "Au", ""),
    ]


@pytest.mark.parametrize(
    ("text", "right", "wrong"),
    [
        (
            "Who?\nA. Susan B. Anthony\nB. Ann\nC. John D. Rockefeller\nAnswer: A",
            "Susan B. Anthony",
            "Ann|John D. Rockefeller",
        ),
        ("Who?\nA. a\tC. c\nB. b\tD. d\nAnswer: C", "c", "a|b|d"),
        ("Who? A) x B) y Answer: B", "y", "x"),
        ("Who?\nA) D\nB) C\nC) A\nAnswer: B C", "C", "A|D"),
        ("Who?\nA) Iron\nB) Neon\nAnswer: B) Neon gas", "Neon", "Iron"),
        ("Who?\nA) Pluto\nB) A comet\nAnswer: A comet", "A comet", "Pluto"),
        ("Who?\nA) The red planet Mars\nB) Venus\nAnswer: A) Mars", "The red planet Mars", "Venus"),
        ("Who?\nA) 2*3*4\nB) f (x)\nC) *args\nAnswer: A", "2*3*4", "*args|f (x)"),
        ("Who?\n☐ x\n☒ y", "y", "x"),
        ("Who?\n☐ Bach\n☒ C. Franck\n☐ A. Vivaldi", "C. Franck", "A. Vivaldi|Bach"),
        ("Who?\n( ) x  (x) y", "y", "x"),
        ("Who? *\n1/1\nx\ny ✓", "y", "x"),
        ("Who?\nAnn\nBen\nAnswer: Ben", "Ben", "Ann"),
        ("1. Who?\n   1. Ann\n   2. Ben\nAnswer: 2", "Ben", "Ann"),
        ("Who?\nOptions: Ann, Ben\nAnswer: Ann", "Ann", "Ben"),
        ("Who?\nA\tW. A. Mozart\nB\tBach\nAnswer: B", "Bach", "W. A. Mozart"),
        ("Who?\t☐ x\t☒ y", "y", "x"),
        ("Who?\nA\n4\nB\n8\nCorrect Answer\nB", "8", "4"),
        ("① Who?\nⒶ x   Ⓑ y\nRép. : B", "y", "x"),
        ("__B__ 1. Who?\nA).- x\nB).- y", "y", "x"),
        ("Who?\nA\\) x\nB\\) y\nAnswer: \\(\\boxed{B}\\)", "y", "x"),
        ("Q: Who?\nCorrect: y\nWrong answers: x / z", "y", "x|z"),
        ("1. Who? (B)\na) x\nb) y", "y", "x"),
        ("| Question | Options | Answer |\n|-|-|-|\n| Who? | a) x<br>b) y | **b** |", "y", "x"),
        ("Here is your quiz:\n```csv\nquestion,right,wrong\nWho?,x,y\n```\nEnjoy, then", "x", "y"),
    ],
)
def test_choices(text, right, wrong):
    assert briefs(text) == [("Who?", "choice", right, wrong)]


@pytest.mark.parametrize(
    ("text", "question"),
    [
        ("1. Which hold?\n1. Ice melts.\n2. Air burns.", "Which hold?\n1. Ice melts.\n2. Air burns."),
        ("1. What prints?\n```python\nif x:\n    print(2*3*4)\n```", "What prints?\nif x:\n    print(2*3*4)"),
        ("Which word is in bold? I **ran** far.", "Which word is in bold? I **ran** far."),
        (r"**Is \(a_1 * b_2\) **not** \_\_\_?** (2 marks)", r"Is \(a_1 * b_2\) not ___?"),
        ("**Q1. What is `2 ** 3`?**", "What is 2 ** 3?"),
        ("**5. Short Answer:** Which is it?", "Which is it?"),
        ("Solution: 5 g of salt. What is its mass?", "Solution: 5 g of salt. What is its mass?"),
        ("1. Say what this does: print()", "Say what this does: print()"),
        ("### Question 1: Planets\nWhich is it?", "Which is it?"),
        ("Choose the right answer: who is it?", "Choose the right answer: who is it?"),
    ],
)
def test_what_a_question_keeps(text, question):
    assert [each.text for each in parsed(f"{text}\nA) x\nB) y\nAnswer: A\n" * 2)] == [question] * 2


@pytest.mark.parametrize(
    "ending",
    [
        "Answer: B\nExplanation: It is in the air.\nIt glows.",
        "Answer: B) Neon – It is in the air. It glows.",
        "Réponse B : It is in the air. It glows.",
        "Answer: B. It is in the air. It glows.",
        "Answer: B\nIt is in the air. It glows.\n",
        "Hint: no\nRéponse : B\n\n💡 *Explication : It is in the air. It glows.*\nDifficulty: easy",
    ],
)
def test_an_explanation_never_joins_the_next_question(ending):
    first, second = parsed(f"Which is a gas?\nA) Iron\nB) Neon\n{ending}\nWhich is a metal?\nA) Tin*\nB) Air")
    assert (first.right, first.explanation, second.text) == (
        ["Neon"],
        "It is in the air. It glows.",
        "Which is a metal?",
    )


@pytest.mark.parametrize(
    ("ending", "cause"),
    [
        ("Answer: B) Iron", "do not agree"),
        ("Answer: B (Iron)", "do not agree"),
        ("Answer: Iron (B)", "do not agree"),
        ("Answer: B) Argon", "do not agree"),
        ("Answer: A – Neon is the one that glows.", "do not agree"),
        ("Answer: B – Iron", "do not agree"),
        ("Answer: Argon", "none of its choices"),
        ("C) Salt ✅\nAnswer: B", "names another"),
        ("Answer: B\n\nAnswer key\n1. A", "do not agree"),
        ("\nAnswers\nB\nA\nA", "do not match"),
        ("", "does not say which"),
    ],
)
def test_a_doubtful_answer_is_a_mistake_and_never_a_guess(ending, cause):
    reading = read(f"1. Which is a gas?\nA) Iron\nB) Neon\n{ending}")
    assert not reading.found and cause in reading.mistakes[0].text
    assert reading.mistakes[0].draft.values["wrong"][:2] == ["Iron", "Neon"]


@pytest.mark.parametrize(
    "style",
    [
        *(
            "Q: {q}\nA: {a}",
            "Q{n}: {q}\nA{n}: {a}",
            "**Q:** {q} **A:** {a}",
            "P: {q}\nR= {a}",
            "Frage: {q}\nAntwort: {a}",
        ),
        *("{n}. {q} {a}", "{q} – {a}", "{q} ({a})", "{q} **{a}**", "{q}\n{a}", "{n}. {q}\n   - {a}", "{q}\n→ {a}"),
        *("Card {n}\nFront: {q}\nBack: {a}", "{n}. {q} (Answer: {a})"),
    ],
)
def test_short_answers(style):
    pairs = [("In 1066, who won?", "William"), ("When is 2:15 - 1:00?", "1:15")]
    text = "\n".join(style.format(n=n, q=q, a=a) for n, (q, a) in enumerate(pairs, 1))
    assert briefs(text) == [(q, "typed", a, "") for q, a in pairs]


@pytest.mark.parametrize(
    "style",
    [
        "{n}. {q} ({w})",
        "{q} → {word}",
        "( {w} ) {q}",
        "{q}\nRéponse : {word}",
        "{q}\t{word}",
        "{n}. {q}\n✅ {word} – si",
    ],
)
def test_true_or_false(style):
    pairs = [("Le feu est chaud.", "Vrai"), ("La neige est noire.", "Faux")]
    text = "\n".join(style.format(n=n, q=q, word=word, w=word[0]) for n, (q, word) in enumerate(pairs, 1))
    assert briefs(f"Vrai ou faux ?\n\n{text}" if "\t" not in style else text) == [
        (pairs[0][0], "choice", "Vrai", "Faux"),
        (pairs[1][0], "choice", "Faux", "Vrai"),
    ]


CARDS = [("answer", "la réponse"), ("well-off (adj.)", "aisé, riche"), ("I can swim", "je nage"), ("time", "le temps")]


@pytest.mark.slow
@pytest.mark.parametrize("start", ["", "- ", "{n}. ", "{a}) ", "•\t"])
@pytest.mark.parametrize(
    "sign", [" - ", " – ", "—", " → ", "->", " => ", ": ", " = ", " | ", "::", " ~ ", "; ", "    "]
)
def test_cards(start, sign):
    lines = [start.format(n=n, a="abcd"[n - 1]) + sign.join(card) for n, card in enumerate(CARDS, 1)]
    reading = read("\n".join(["Here are four words, as asked:", "", "Week 6 – words", "", *lines, "", "Let me know!"]))
    assert [(each.values["text"], *each.values["right"]) for each in reading.found] == CARDS
    assert (len(reading.unused), reading.mistakes, reading.are_cards) == (3, [], True)


@pytest.mark.parametrize(
    ("text", "cards"),
    [
        ("7 - 10 = -3\n2 × 4 = 8", "7 - 10|-3|2 × 4|8"),
        ("1 - one\n2 - two", "1|one|2|two"),
        ("1 January - New Year\n2 May - a day", "1 January|New Year|2 May|a day"),
        ("1066 - Hastings\n1914 - 1918 - a war", "1066|Hastings|1914 - 1918|a war"),
        ("ratio: as in 2:3\nnoon: 12:00", "ratio|as in 2:3|noon|12:00"),
        ("**Ça va ?** – How are you?\n**Où ?** – Where?", "Ça va ?|How are you?|Où ?|Where?"),
        (
            "A. Doyle :: Holmes\nB. Potter :: Peter\nOrwell :: Big Brother",
            "A. Doyle|Holmes|B. Potter|Peter|Orwell|Big Brother",
        ),
        ("1. hint – a small piece of\nhelp\n2. a – b", "hint|a small piece of help|a|b"),
        ("Gene\nA piece of DNA\n\nCell\nA unit of life", "Gene|A piece of DNA|Cell|A unit of life"),
        ("Ebbe:\n  Sinken\nFlut:\n  Steigen", "Ebbe|Sinken|Flut|Steigen"),
        ("Name   Sign\n----   ----\nTin    Sn\nIron   Fe", "Tin|Sn|Iron|Fe"),
        (
            "| # | Mot | Genre | English |\n|-|-|-|-|\n| 1 | **chat** | m | cat |\n| 2 | or | m | gold |",
            "chat|cat|or|gold",
        ),
        ("French | English\n--- | ---\nchat | cat", "chat|cat"),
        ("Mot anglais\tGenre\tTraduction\nactually\t-\ten fait", "actually|en fait"),
        ("1. We ___.\n2. I ___.\n\nKey:\n1 went\n2 ran", "We ___.|went|I ___.|ran"),
        ("Do now\nIn your books\n\nWho?\nAnn\n\nWhere?\nRome", "Who?|Ann|Where?|Rome"),
        ("Who?\nR= Ann\n\nA square's sides\nR= 4", "Who?|Ann|A square's sides|4"),
        ("1. It is. ( )\n2. It is not. ( )\n\nAnswers\n1. T\n2. F", "It is.|True|It is not.|False"),
        ("7x8,56\n6x7,42", "7x8|56|6x7|42"),
        ("0,5 - a half\n0,25 - a quarter", "0,5|a half|0,25|a quarter"),
        ('My cards\n"a, b",c\nd,e\nf,g', "a, b|c|d|e|f|g"),
        ("```\n#separator:tab\na\t<i>b</i>\n```", "a|b"),
        ("a = b; c = d; e = f", "a|b|c|d|e|f"),
        ("1. **le chat** : cat\n   *Ex. : Le chat dort.*\n2. **or** : gold\n   *Ex. : En or.*", "le chat|cat|or|gold"),
        ("- tie /taɪ/ = cravate\n- suit /suːt/ = costume", "tie /taɪ/|cravate|suit /suːt/|costume"),
        (
            "| Statement | True | False |\n|-|-|-|\n| It is. | X | |\n| It is not. | | X |",
            "It is.|True|It is not.|False",
        ),
        ("It is ___ July. (in)\nCome ___ six. (at)", "It is ___ July.|in|Come ___ six.|at"),
        ("a) Mit ___ Bus.\nb) Für ___ Frau.\n\nLösungen: a) dem, b) die", "Mit ___ Bus.|dem|Für ___ Frau.|die"),
    ],
)
def test_other_lists(text, cards):
    assert "|".join(f"{each.text}|{each.right[0]}" for each in parsed(text)) == cards


@pytest.mark.parametrize(
    "text",
    [
        "1. History: who won?\n2. Art: who drew it?",
        "Why is it? Explain your answer.\nHow far? Give it in km.\nWho?",
        "1. 2 + 2 = ___\n2. 3 + 3 = ?",
    ],
)
def test_questions_with_no_answers_are_not_split_into_cards(text):
    reading = read(text)
    assert not reading.found and reading.mistakes


@pytest.mark.parametrize("body", ["Q: Who?\nA: Ann", "| Question | Answer |\n|-|-|\n| Who? | Ann |"])
@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("Repaso\n5.º de Primaria", ""),
        ("From: Dana\nSent: Monday\n\nYear 4 - week 2", "Ready for round two?"),
        ("Class 4\t\tDate: ________\nCycling – practice", "Signed: ________"),
        ("", "### Teaching tips\n- Pairs: one asks\n- Teams: all ask\n- Alone: all write\n- Home: all revise"),
        ("", "Si tu veux, je peux aussi :\n1. ajouter des pièges,\n2. simplifier."),
        ("", "💡 **Remember:** der = masculine"),
    ],
)
def test_what_stands_round_the_questions_is_left_out_and_shown(before, body, after):
    text = f"{before}\n\n{body}\n\n{after}"
    assert briefs(text) == [("Who?", "typed", "Ann", "")]
    assert len(read(text).unused) == len([line for line in f"{before}\n{after}".split("\n") if line])


def test_a_ticked_choice_that_is_blank_is_no_answer():
    assert read("Who?\na. x\n*b.").found[0].values["right"] == []


def test_a_bad_card_among_good_ones_is_a_mistake():
    reading = read("a - b\nc\nd - e")
    assert (len(reading.found), [each.place.number for each in reading.mistakes]) == (2, [2])


@pytest.mark.parametrize("code", ["en", "fr", "es", "de"])
def test_the_pages_example_and_the_style_that_its_prompt_asks_for_are_read(code):
    with translation.override(code):
        text, prompt = example(), chatbot_prompt()
    choice, number = parsed(text)
    assert (choice.right[0][:3], len(choice.wrong), number.right) == ("Mer", 2, ["8"]) and "88" in choice.explanation
    assert prompt.endswith(text)


LINES = [
    *(
        "",
        "",
        "---",
        "```",
        "# {w}",
        "{w}",
        "{w}?",
        "{w}:",
        "{w} - {w}",
        "{w}, {w}",
        "1. {w}?",
        "2. {w}",
        "1. B",
        "Q: {w}",
    ),
    *(
        "A) {w}",
        "B) {w}*",
        "A) {w} B) {w}",
        "A: {w}",
        "- {w}",
        "☒ {w}",
        "Answer: B",
        "Answer: {w}",
        "Answer:",
        "Answers",
    ),
    *(
        "Why: {w}",
        "Hint: {w}",
        "| {w} | {w} |",
        "|-|-|",
        "Part B",
        "Question 1",
        "→ {w}",
        "**{w}**",
        "Options: {w}, {w}",
    ),
]


@pytest.mark.slow
@settings(max_examples=500)
@given(st.lists(st.sampled_from(LINES), max_size=12))
def test_every_word_is_used_or_is_shown_as_unused(lines):
    counter = iter(range(100, 999))
    text = re.sub("{w}", lambda _match: f"word{next(counter)}", "\n".join(lines))
    try:
        reading = read_source(text, named="text")
    except SheetError:
        return
    assert set(re.findall(r"word\d+", text)) <= set(re.findall(r"word\d+", repr(reading))), text


def test_a_key_in_one_row_is_not_thrown_by_an_a():
    text = "".join(f"{n}. Which?\nA x\nB y\n" for n in (1, 2, 3)) + "Answers\n1 B 2 A 3 B"
    assert [each.right for each in parsed(text)] == [["y"], ["x"], ["y"]]
