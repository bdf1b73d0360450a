"""A file is read however it was saved, or refused with the place and the cause. No test here has a database."""

import random
from pathlib import Path

import pytest

from game.files.grid import MOST_BYTES
from game.worlds.world_files.reader import read_world
from tests.worlds.files import SMALL, edited, refusal

TESTS = Path(__file__).parent.parent
PRICE, TEXT = "price = 120", r'"Capital of Perú? \\(x\\)"'
NO_WORLD = "This is not a world’s file"


def contents(data):
    world, _stories, (item,), (creature,), _scenes, _topics, (question,) = read_world(data).draft
    return world.name, world.ambush_chance, item.price, creature.drop.name, question.text, question.explanation


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
def test_it_is_the_same_however_it_was_saved(encoding, line_end):
    data = SMALL.replace("right =", 'explanation = """a\n\nb"""\nright =').replace("\n", line_end).encode(encoding)
    assert contents(data) == ("Café Crawl", 35, 120, "Hat", r"Capital of Perú? \(x\)", "a\n\nb")
    assert ("guess" in read_world(data).encoding) == (encoding == "cp1252")


def test_what_a_file_leaves_out_takes_its_default():
    """Which is how a later release, with more fields, reads today's files."""
    draft = read_world(b'format_version = 1\nname = "Bare"\n[end]').draft
    assert (draft.world.ambush_chance, draft.world.step_limit, draft.items, draft.questions) == (20, None, [], [])


def test_it_can_be_edited_by_hand():
    cap = "[[items]]  # mine\nname = 'Cap'\nkind = 'helm'\nprice = 1_000\n"
    for data in (edited("[[topics]]", cap + "[[topics]]"), (SMALL + cap).encode()):
        assert [(item.name, item.price) for item in read_world(data).draft.items] == [("Hat", 120), ("Cap", 1000)]
    assert read_world(edited('[[creatures]]\nname = "Imp"\ndrop = "Hat"', "")).draft.creatures == []
    assert read_world(edited(TEXT, r"'\(\frac12\)'")).draft.questions[0].text == r"\(\frac12\)"
    assert read_world(edited('["Lima"]', '"Lima"')).draft.questions[0].right == ["Lima"]


def test_a_file_that_is_cut_short_anywhere_is_refused():
    whole = SMALL.rstrip().encode()
    for length in range(len("format_version ="), len(whole)):
        last_line = len(whole[:length].rstrip().splitlines())
        message = refusal(whole[:length])
        is_cut_in_a_letter = whole[length] & 0xC0 == 0x80
        assert (message.startswith(f"Line {last_line}, ") and "cut short" in message) or (
            is_cut_in_a_letter and "damaged" in message
        )


FAULTS = [
    (
        "format_version = 1",
        "format_version = 4\nrobots = 3",
        "newer release of Chalk & Dagger: its format version is 4",
    ),
    ("format_version = 1", "format_version = '1'", "“format_version” must be a whole number"),
    ("format_version = 1", "format_version = true", "“format_version” must be a whole number"),
    ("format_version = 1", "format_version = 0", "“format_version” must be a whole number"),
    ("format_version = 1", "", NO_WORLD),
    ("[end]", "[end]\nstep_limit = 5", "Nothing belongs under [end]"),
    ("ambush_chance", "built_in", "The world, built_in: There is no such field"),
    ("[[items]]", "[[itmes]]", "The world, itmes: There is no such field. Did you mean “items”?"),
    ("[[items]]", "[items]", "“items” must be a list of rows"),
    ("price", "Prise", "Row 1 of items, “Hat”, Prise: There is no such field. Did you mean “price”?"),
    ("price", '"a\\u001bb"', "“Hat”, “a�b”: There is no such field"),
    ('"helm"', '"hat"', "“Hat”, kind: “hat” is not one of these: weapon, armour, helm, boots, consumable"),
    *(
        (PRICE, f"price = {value}", "Row 1 of items, “Hat”, price: This is the wrong kind of value. Write a whole")
        for value in ("nan", "inf", "1e999", "1.0", "'120'", "true", "[1]", "{a = 1}", "2030-01-31")
    ),
    (PRICE, f"price = {10**30}", "“Hat”, price: Ensure this value is less than or equal to 1000000000"),
    (PRICE, "price = " + "9" * 5000, "Line 8, “price = 9999"),
    ('"Imp"', "0x" + "f" * 5000, "far too long"),
    (PRICE, "price = " + "[" * 5000 + "]" * 5000, "[[…”: It is nested too deeply"),
    (PRICE, "price = " + "{a=" * 5000, "It is nested too deeply"),
    (PRICE, "a." * 100_000 + "a = 1", "It is nested too deeply"),
    (PRICE, "price =\u00a0120", "Line 8, “price = 120”: It has a no-break space or another hidden character"),
    ('"Imp"', '"I\x07mp"', 'Line 11, “name = "I�mp"”: It has a no-break space or another hidden character'),
    (PRICE, "price = 1,200", "Line 8, “price = 1,200”: This cannot be read"),
    (PRICE, f"{PRICE}\n{PRICE}", "Line 9, “price = 120”: This cannot be read"),
    ('"Imp"', "“Imp”", "Line 11, “name = “Imp””: This cannot be read. Check its straight quotation marks"),
    *(('"Imp"', f"{mark}Imp", f"Line 11, “name = {mark}Imp”: A quotation mark is never") for mark in ('"', "'", '"""')),
    ('"Imp"', "7", "Row 1 of creatures, “?”, name: This is the wrong kind of value. Write text"),
    ('"Imp"', '"I\0mp"', "or it is damaged"),
    ('"Imp"', '"I\\u0000mp"', "Row 1 of creatures, “I�mp”, name: “I�mp” has a control character"),
    ('"Imp"', '"\u00a0"', "name: This field cannot be blank"),
    ('"Café Crawl"', '"\u00a0"', "The world, name: Use only characters that can be seen"),
    ('"Imp"', '"' + "x" * 61 + '"', "name: Ensure this value has at most 60 characters"),
    ('"Imp"', '"' + "\u0958" * 60 + '"', "at most 60 characters (it has 120)"),  # tidying takes each in two
    ('drop = "Hat"', 'drop = "Cap"', "“Imp”, drop: A drop must be an item in this world"),
    ('drop = "Hat"', '[[creatures]]\nname = "IMP"', "Row 2 of creatures, “IMP”: This name is listed twice"),
    ('topic = "Capitals"', "", "topic: This field cannot be null"),
    ('name = "Capitals"', 'name = "Capitals"\ngenerator = "times"', "topic: This must be one of the world’s own"),
    ('name = "Capitals"', 'name = "Sums"\ngenerator = "times"\nhighest_level = 9', "lowest_level: Levels go from"),
    (TEXT, r'"\(x\)"', 'Line 19, “text = "\\(x\\)"”: This cannot be read'),
    (TEXT, r'"$$\frac12$$"', "text: “$$ rac12$$” has a control character"),
    (TEXT, '"' + "x" * 2001 + '"', "has 2,001 characters, and the most is 2,000"),
    (TEXT, '"' + "x" * 30_000 + '"', "A text here is far too long"),
    ('["Lima"]', "[42]", "right: This is the wrong kind of value. Write text"),
    ('["Lima"]', '["Quito"]', "wrong: “Quito” is both a right answer and a wrong one"),
    ("[end]", "[[topics]]\n" * 300 + "[end]", "the most in a file is 300"),
    ("[end]", "[[scenes]]\n" * 5001 + "[end]", "The list of scenes has 5,001 rows, and the most in a file is 5,000"),
    ("[end]", "[a]" * 60_000 + "\n[end]", "the file holds more than any world can"),
    ("[end]", "[end]\n" + "#" * MOST_BYTES, "The file is larger than 5 MB"),
]


@pytest.mark.slow
@pytest.mark.parametrize(("old", "new", "message"), FAULTS, ids=range(len(FAULTS)))
def test_a_fault_is_named_with_its_place(old, new, message):
    assert message in refusal(edited(old, new))


@pytest.mark.parametrize(
    "path", ["worlds/samples/clean.csv", "library/samples/own.xlsx", "../docs/play.png", "../pyproject.toml"]
)
def test_another_kind_of_file_is_called_that(path):
    assert refusal((TESTS / path).read_bytes()).startswith(NO_WORLD)


def test_so_is_a_backup_that_holds_a_worlds_file():
    assert refusal(b"SQLite format 3\0\x10\0\n" + SMALL.encode()).startswith(NO_WORLD)


@pytest.mark.slow
def test_a_mutated_file_is_read_or_briefly_refused():
    chooser, whole, refusals = random.Random(1), SMALL.encode(), []
    scraps = [*whole.split(), *(bytes([each]) for each in b"\0\xff\n\r\"'\\[]{}.,=#-"), b"nan", b'"""', b"\\ud800"]
    for _ in range(400):
        data = whole
        for _ in range(chooser.randint(1, 3)):
            at = chooser.randrange(len(data))
            data = data[:at] + chooser.choice([b"", chooser.choice(scraps)]) + data[at + chooser.randrange(6) :]
        refusals.append(refusal(data))
    assert 0 < refusals.count("") < 200
    assert [each for each in refusals if len(each) > 300 or not each.isprintable()] == []


def test_the_example_in_the_docs_is_a_world():
    page = (TESTS.parent / "docs" / "worlds.md").read_text(encoding="utf-8")
    assert refusal(page.split("```")[1].removeprefix("toml").encode()) == ""
