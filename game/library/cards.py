"""What a teacher can do with cards: ask them from the back, and give them choices from each other."""

from game.dice import QuickDice
from game.library.formats.parsed import ParsedQuestion
from game.models.question import LONGEST_ANSWER, packed, unpacked
from game.questions.asked import CHOICE
from game.questions.spelling import comparable
from game.questions.variants import variants

WRONG_CHOICES = 3
TRIES_FOR_CHOICES = 30
LONGEST_TO_TYPE = 30  # characters


def is_hard_to_type(answer: str) -> bool:
    return len(answer) > LONGEST_TO_TYPE and all(len(each) > LONGEST_TO_TYPE for each in variants(answer))


def reversed_card(card: ParsedQuestion) -> ParsedQuestion:
    sides = {"text": " / ".join(unpacked(card.values["right"])), "right": packed([card.values["text"]]), "wrong": ""}
    return card._replace(values=card.values | sides, ref=f"{card.ref}-back", is_reversed=True)


def draw_choices(cards: list[ParsedQuestion]) -> None:
    """Draws wrong choices from the topic's other cards. The draw is seeded, so importing again changes nothing."""
    answers: dict[tuple[str, bool], dict[str, str]] = {}  # by topic and side, and then by the `comparable` form
    right_for: dict[str, set[str]] = {}  # one wording can be on several cards
    for card in cards:
        for answer in card.values["right"].split("\n"):
            if key := comparable(answer[:LONGEST_ANSWER]):
                answers.setdefault((card.topic, card.is_reversed), {}).setdefault(key, answer)
            right_for.setdefault(card.values["text"], set()).add(key)
    pools = {side: sorted(pool.items()) for side, pool in answers.items()}
    for card in cards:
        text, pool = card.values["text"], pools.get((card.topic, card.is_reversed), [])
        dice, count = QuickDice(ascii(text)), min(len(pool), TRIES_FOR_CHOICES)
        left = list(pool) if len(pool) == count else [dice.pick("card", pool) for _try in range(count)]
        wrong: dict[str, str] = {}
        while left and len(wrong) < WRONG_CHOICES:
            key, answer = left.pop(dice.between("card", 0, len(left) - 1))
            if key not in right_for[text]:
                wrong[key] = answer
        card.values.update(kind=CHOICE, wrong=card.values["wrong"] or "\n".join(wrong.values()))
