"""The preview, where a teacher puts an import right before it is saved."""

import pytest

from game.learning.marking_again import accept
from game.models import Account, Answer, Question, World
from tests.admin.pages import fresh
from tests.library.files import SAMPLES, brief, bring, confirm
from tests.library.pages import edit
from tests.questions.quiz import OWN_TOPICS

WORDS = "chat - cat\nchien\noiseau - bird\nours - bear"


def refs(page):
    return page.values("data-ref")


def again(preview, **fields):
    return preview.submit("[data-preview]", **fields)


def cards():
    return sorted((each.text, *each.right) for each in Question.objects.all())


def test_one_bad_card_never_blocks_the_rest(teacher, class_world):
    preview = bring(teacher, class_world, WORDS)
    assert preview.values("data-status") == ["faulty", "new", "new", "new"]
    assert "Line 2: It has only one side" in preview.texts("[data-faults]")[0]
    assert "1 question was left out" in confirm(preview).text
    assert Question.objects.count() == 3


@pytest.mark.slow
def test_what_is_unsupported_is_named_and_left_out(teacher, class_world):
    preview = bring(teacher, class_world, (SAMPLES / "moodle-mixed.gift").read_text())
    assert preview.texts("[data-faults] li") == ["Line 31: It is an essay question."]
    assert "1 question was left out" in confirm(preview).text and Question.objects.count() == 10


@pytest.mark.slow
def test_questions_are_answered_edited_and_unticked_in_one_press(teacher, class_world):
    preview = bring(teacher, class_world, WORDS)
    dog, cat, bird, _bear = refs(preview)
    confirm(
        preview, keep=[cat, bird], **{f"right-{dog}": "dog\r\nhound", f"wrong-{bird}": "fish", f"text-{cat}": "le chat"}
    )
    assert list(map(brief, Question.objects.order_by("text"))) == [
        ("chien", "typed", "dog|hound", ""),
        ("le chat", "typed", "cat", ""),
        ("oiseau", "choice", "bird", "fish"),
    ]


@pytest.mark.slow
def test_a_choice_can_be_picked_as_the_answer_and_keeps_its_letter(teacher, class_world):
    preview = bring(teacher, class_world, "Which?\nA) x\nB) y\nC) A and B")
    assert "No question is ready" in confirm(preview).errors
    assert [each["value"] for each in preview.all("[type=radio]")] == ["x", "y", "A and B"]
    shown = again(preview, **{f"pick-{refs(preview)[0]}": "y"})
    assert shown.texts(".previews .on-offer li") == ["a) x", "✓ b) y", "c) A and B"]
    confirm(shown, **{f"text-{refs(preview)[0]}": "Which one?"})
    assert Question.objects.values_list("text", "right", "fixed_letter").get() == ("Which one?", ["y"], "b")


def test_an_edit_that_cannot_be_asked_is_shown_and_not_lost(teacher, class_world):
    preview = bring(teacher, class_world, "a - b\nc - d")
    first = refs(preview)[0]
    refused = confirm(preview, **{f"text-{first}": "</textarea><b>", f"wrong-{first}": "x\ny", f"right-{first}": ""})
    assert "that you edited" in refused.errors and not Question.objects.exists()
    assert refused.form("[data-preview]")[1][f"text-{first}"] == ["</textarea><b>"]
    confirm(refused)
    assert cards() == [("c", "d")]


def test_edits_and_ticks_outlast_pages_and_another_format(teacher, class_world):
    preview = bring(teacher, class_world, "".join(f"w{n}\tH<sub>{n}</sub>\n" for n in range(101)))
    assert preview.values("data-format") == ["anki"]
    first, _second, *rest = refs(preview)
    later = again(preview, page=2, keep=[first, *rest], **{f"right-{first}": "mine"})
    assert later.values("data-answer") == ["H₁₀₀"] and "100 new" in later.text
    other = confirm(later, format="cards")
    assert "has changed since" in other.errors and "101 new" in other.text
    confirm(again(other, format=""))
    assert cards()[:2] == [("w0", "mine"), ("w10", "H₁₀")] and Question.objects.count() == 100


def test_a_format_that_finds_nothing_keeps_the_paste_and_offers_the_others(teacher, class_world):
    refused = again(bring(teacher, class_world, "a - b"), format="sheet")
    assert "No questions were found" in refused.errors and refused.form("[data-bring]")[1]["text"] == ["a - b"]
    assert again(refused, format="text").values("data-question") == ["a"]
    assert "Paste some questions" in bring(teacher, class_world, " ").errors
    assert "damaged" in confirm(refused, encoded="x").text
    assert "damaged" in confirm(bring(teacher, class_world, "a - b"), revisions="[").errors


def test_the_teacher_can_name_the_separator(teacher, class_world):
    preview = again(bring(teacher, class_world, "a - b / c\nd - e / f"), separator="/")
    assert preview.values("data-question") == ["a - b", "d - e"]


@pytest.mark.slow
def test_every_unused_line_is_shown_with_why(teacher, class_world):
    preview = bring(teacher, class_world, "# <i>Quiz\n" + "".join(f"Q: q{n}\nHint: h{n}\nA: a\n" for n in range(120)))
    unused = preview.texts("[data-unused] li")
    assert len(unused) == 121 and unused[0] == "Line 1 · <i>Quiz · It looks like a title or a remark."


@pytest.mark.slow
def test_cards_are_asked_both_ways_with_one_tick(teacher, class_world):
    preview = bring(teacher, class_world, WORDS)
    dog, cat, bird, _bear = refs(preview)
    confirm(preview, both_ways="on", keep=[cat, bird], **{f"right-{dog}": "dog"})
    pairs = [("chat", "cat"), ("chien", "dog"), ("oiseau", "bird")]
    assert cards() == sorted([*pairs, *(pair[::-1] for pair in pairs)])


@pytest.mark.slow
def test_choices_for_cards_asked_both_ways_come_from_the_same_side(teacher, class_world):
    confirm(again(bring(teacher, class_world, WORDS), both_ways="on", choices="True"))
    wrong = {each.text: brief(each)[3] for each in Question.objects.all()}
    assert (wrong["chat"], wrong["cat"]) == ("bear|bird", "oiseau|ours")


def test_it_says_what_else_counts_and_what_cannot_be_drawn(teacher, class_world):
    preview = bring(teacher, class_world, "grand\tbig / tall\n\\(\\wibble{2}\\)\t$\\frac{6}{8}$")
    assert "These count too: big · tall" in preview.text
    assert preview.texts("[data-notes] li") == [
        "Line 2: “\\(\\wibble{2}\\)” cannot be drawn, so pupils will see it as it is typed."
    ]


@pytest.mark.parametrize(
    "text",
    ["grand\tbig\ngrand\tgreat", "grand {=big}\n\ngrand {=great}", "question,right 1,right 2\ngrand,big\ngrand,great"],
)
def test_pasting_again_keeps_the_spellings_that_the_teacher_accepted(teacher, class_world, text):
    confirm(bring(teacher, class_world, text))
    big = Question.objects.get(right=["big"])
    accept(Answer(question_id=big.pk, given="tall"), 0, Account.objects.get(is_staff=True), World.objects.all())
    edit(teacher, fresh(big), right="big\ntall\nlarge")
    preview = bring(teacher, class_world, text)
    assert "0 new, 0 changed, 2 unchanged" in preview.text
    assert "marked differently" not in confirm(preview).text and fresh(big).right == ["big", "tall", "large"]


def test_an_import_still_takes_away_what_an_import_brought_and_replaces_a_wrong_key(teacher, class_world):
    for answers in ("=big", "=big =tall", "=big"):
        confirm(bring(teacher, class_world, f"grand {{{answers}}}"))
    assert cards() == [("grand", "big")]
    accept(
        Answer(question_id=Question.objects.get().pk, given="bigg"),
        0,
        Account.objects.get(is_staff=True),
        World.objects.all(),
    )
    confirm(bring(teacher, class_world, "grand {=large}"))
    assert cards() == [("grand", "large")]


@pytest.mark.slow
@pytest.mark.parametrize(
    ("cell", "switches"), [("yes", (True, True)), ("Accents", (True, False)), ("majuscules", (False, True))]
)
def test_a_sheet_sets_either_switch(teacher, class_world, cell, switches):
    for said in ("no", cell):
        confirm(bring(teacher, class_world, f"question,right,exact\na,b,{said}"))
    assert OWN_TOPICS.values_list("exact_accents", "exact_capitals").get() == switches


def test_it_notes_every_question_whose_choices_keep_their_order(teacher, class_world):
    preview = bring(teacher, class_world, "Which?\nA) x\nB) Only A\nC) y\nAnswer: A")
    assert preview.texts("[data-notes] li") == ["Line 1 names choices by their letters, so they will keep their order."]


def test_a_large_set_draws_the_choices_that_release_1_1_stored(teacher, class_world):
    words = "\n".join(f"word {number}\tmot {number}" for number in range(40))
    confirm(again(bring(teacher, class_world, words), choices="True"))
    wrong = dict(Question.objects.values_list("text", "wrong"))
    assert (wrong["word 0"], wrong["word 39"]) == (["mot 4", "mot 33", "mot 11"], ["mot 32", "mot 22", "mot 9"])
