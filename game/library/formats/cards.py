"""Reads flashcards (two columns with no headings, as Quizlet exports), swaps their sides and adds choices."""

import re

from django.utils.translation import gettext as _

from game.dice import QuickDice
from game.files.cells import BECAME_A_DATE, SPREADSHEET_DATE, Broken, Cell, CellError, as_written, escape
from game.files.grid import MOST_ROWS, Grid, filled_rows
from game.library.formats.parsed import Mistake, ParsedFile, Place, too_long
from game.library.formats.tables import refuse_doubtful_points
from game.models.question import LONGEST_ANSWER, packed, unpacked
from game.questions.asked import CHOICE
from game.questions.marking import comparable

WRONG_CHOICES = 3
TRIES_FOR_CHOICES = 30
LONGEST_TO_TYPE = 30  # characters


def tabbed(lines: list[str], source: str) -> Grid:
    rows = filled_rows([_side(side.strip()) for side in line.rstrip("\t").split("\t")] for line in lines)
    return Grid(rows, source, delimiter="\t")


def _side(text: str) -> Cell:
    """Quizlet never quotes, so punctuation is kept. The text may be from Excel, so check for unwanted dates."""
    if SPREADSHEET_DATE.match(text.removeprefix("'")):
        return text if text.startswith("'") else Broken(_(BECAME_A_DATE))
    return escape(text)


def share_of_pairs(grid: Grid) -> float:
    return sum(len(row.filled()) == 2 for row in grid.rows) / len(grid.rows) if grid.rows and not grid.fault else 0


def read_cards(grid: Grid) -> ParsedFile:
    if len(grid.rows) > MOST_ROWS:
        raise too_long()
    parsed = ParsedFile(_("Cards with two sides"), grid.source, are_cards=True)
    for row in grid.rows:
        place, sides = Place(row.number, is_line=bool(grid.delimiter)), row.filled()
        try:
            if len(sides) == 1:
                raise Mistake(_("It has only one side. Each card is a question and its answer, on one line."))
            if len(sides) > 2:
                raise Mistake(_("It has more than two sides, so it is not clear which is the answer."))
            text, answer = map(as_written, sides)
            refuse_doubtful_points([answer] if grid.delimiter == ";" else [])
            parsed.add(place, text, [answer], [])
        except (Mistake, CellError) as cause:
            parsed.refuse(place, cause)
    return parsed


def is_hard_to_type(answer: str) -> bool:
    return len(answer) > LONGEST_TO_TYPE or bool(re.search(r"\\[(\[]|\$\$", answer))


def swap_sides(parsed: ParsedFile) -> None:
    for card in parsed.found:
        values = card.values
        values["text"], values["right"] = "".join(unpacked(values["right"])), packed([values["text"]])
        values["wrong"] = ""  # a true-or-false card has a wrong answer, which no longer fits


def draw_choices(parsed: ParsedFile) -> None:
    """Draws wrong choices from the topic's other cards. The draw is seeded, so importing again changes nothing."""
    answers: dict[str, dict[str, str]] = {}  # by topic, and then by the answer's `comparable` form
    right_for: dict[str, set[str]] = {}  # one wording can be on several cards
    for card in parsed.found:
        if key := comparable(card.values["right"][:LONGEST_ANSWER]):
            answers.setdefault(card.topic, {}).setdefault(key, card.values["right"])
        right_for.setdefault(card.values["text"], set()).add(key)
    pools = {topic: sorted(pool.items()) for topic, pool in answers.items()}
    for card in parsed.found:
        text, pool = card.values["text"], pools.get(card.topic, [])
        dice, count = QuickDice(ascii(text)), min(len(pool), TRIES_FOR_CHOICES)
        left = list(pool) if len(pool) == count else [dice.pick("card", pool) for _try in range(count)]
        drawn = dict(left.pop(dice.between("card", 0, len(left) - 1)) for _try in range(count))
        wrong = [answer for key, answer in drawn.items() if key not in right_for[text]]
        card.values.update(kind=CHOICE, wrong=card.values["wrong"] or "\n".join(wrong[:WRONG_CHOICES]))
