"""A catalogue is all that a language needs for its sheets to be read.

The pseudo-language cannot show that, since its circled letters fold back into English. This one is English in ROT13.
"""

import codecs
from decimal import Decimal

import pytest
from django.utils import translation
from django.utils.translation import trans_real

from game import languages
from game.files.grid import SheetError
from game.files.spellings import Heading, Spellings, read_headings
from game.web.fields import PercentField
from tests.factories import ItemFactory, WorldFactory
from tests.files.made_up import new_items, plan, problems
from tests.i18n.conftest import compile_language, offer, with_words_changed
from tests.library.files import briefs, read


def turned(text):
    return with_words_changed(text, lambda words: codecs.encode(words, "rot13"))


@pytest.fixture(scope="session")
def turned_folder(tmp_path_factory, marked):
    singulars = [each for each in marked if not each.pluralizable]
    return compile_language(tmp_path_factory.mktemp("turned"), "yy", singulars, turned)


@pytest.fixture
def new_language(settings, turned_folder):
    offer(settings, "yy", "Yy", turned_folder)


@pytest.fixture
def world(db):
    return WorldFactory()


@pytest.mark.slow
def test_its_headings_and_values_are_read(world, new_language):
    found = plan(world, turned("Item Name;TYPE;Cost (gp);Retired;Starting kit\nOne;Helmet;12 coins;yes;Everyone"))
    assert new_items(found) == [(turned("One"), "helm", 12)]
    assert (found.edits[0].row.retired, found.edits[0].row.kit) == (True, "everyone")


def test_a_style_goes_by_its_label(world, new_language):
    (edit,) = plan(world, turned("name,level,style\nRat,1,Napper"), "creatures").edits
    assert edit.row.style == "napper"


def test_a_built_ins_translated_name_and_line_change_nothing(class_world, new_language):
    pan = class_world.items.get(name="Saucepan")
    found = plan(class_world, turned(f'name;price;description\nSAUCE pan;7;"{pan.description}"'))
    assert [(edit.row, edit.values) for edit in found.edits] == [(pan, {"price": 7})]


def test_a_row_that_is_stored_under_the_name_wins(class_world, new_language):
    own = ItemFactory(world=class_world, name=turned("Saucepan"))
    for name in ("Saucepan", "Sauce pan"):
        assert [edit.row for edit in plan(class_world, turned(f"name;price\n{name};7")).edits] == [own]


def test_an_english_sheet_may_add_what_is_a_built_ins_name_elsewhere(class_world, new_language):
    name = turned("Saucepan")
    assert new_items(plan(class_world, f"name,kind,price\n{name},consumable,3")) == [(name, "consumable", 3)]
    assert len(plan(class_world, f"name,kind,price\nSaucepan,helm,3\n{name},helm,3").having("new")) == 1
    assert len(plan(class_world, f"name,kind,price\n{name},helm,3").having("changed")) == 1


def test_a_row_under_both_its_names_is_listed_twice(class_world, new_language):
    (problem,) = problems(plan(class_world, turned("name;price\nSaucepan;1\n") + "Saucepan;2"))
    assert "listed twice" in problem


@pytest.mark.slow
def test_its_questions_are_read(new_language):
    sheet = turned("Question;Kind;Right answer;Wrong answer 1\nOne?;;x;y\nTwo?;True or false;FALSE;")
    assert briefs(sheet) == [
        (turned("One?"), "choice", turned("x"), turned("y")),
        (turned("Two?"), "choice", turned("FALSE"), turned("TRUE")),
    ]
    assert briefs(f"One?\nA. x\nB. y\n{turned('ANSWER')}: B") == [("One?", "choice", "y", "x")]


def test_faults_are_told_in_the_readers_language_and_by_words_that_they_can_type(world, new_language):
    with translation.override("yy"):
        assert problems(plan(world, "name,kind,price\nHat,zzz,1")) == [
            turned("Row 2, kind: “mmm” is not known. Use weapon, armour, helm, boots, consumable.")
        ]
        with pytest.raises(SheetError, match=turned("This is a PDF")):
            plan(world, "%PDF")


def test_english_files_load_no_other_catalogue(world, new_language):
    ItemFactory(world=world, name="Hat")
    assert plan(world, "My shop\nname,kind,price\nHat,helm,1").edits
    assert read("My quiz\nquestion,right,wrong\nOne?,x,y").found
    assert "yy" not in trans_real._translations


class ByLanguage:
    """Stands for a lazy message."""

    def __init__(self, **said):
        self.said = said

    def __str__(self):
        return self.said.get(languages.current(), self.said["en"])


CLASHING = Spellings(
    {
        "name": ByLanguage(en="name", es="nombre", fr="nom", de="Name"),
        "kind": ByLanguage(en="kind", fr="sorte, note", de="Art"),
        "score": ByLanguage(en="score", fr="thème", de="Note, Punkte, kind"),
    }
)


@pytest.mark.parametrize(
    ("row", "meanings"),
    [
        ("Nom Note", ["name", "kind"]),
        ("Name Note", ["name", "score"]),
        ("Nombre Note", ["name", ""]),
        ("Name Art", ["name", "kind"]),
        ("Name Art Kind", ["name", "kind", "kind"]),
        ("name score Art", ["name", "score", ""]),
        ("name score Sorte", ["name", "score", "kind"]),
        ("name kind Theme", ["name", "kind", ""]),
        ("name score Punkte", ["name", "score", ""]),
    ],
)
def test_a_word_of_several_languages_goes_by_its_neighbours(row, meanings):
    headings = [Heading(word, CLASHING.english.get(word, ""), CLASHING) for word in row.lower().split()]
    assert read_headings(headings, {"name"})[0] == meanings


def test_a_percentage_may_have_the_readers_decimal_mark():
    with translation.override("de"):
        assert [PercentField().clean(text) for text in ("−12,5 %", "12.5")] == [Decimal("-12.5"), Decimal("12.5")]
