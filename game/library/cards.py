"""What a teacher can do with cards: ask them from the back, and give them choices from each other."""

from game.dice import QuickDice
from game.library.formats.parsed import ParsedQuestion
from game.questions.asked import CHOICE, LONGEST_ANSWER
from game.questions.spelling import comparable
from game.questions.variants import variants

WRONG_CHOICES = 3
TRIES_FOR_CHOICES = 30
LONGEST_TO_TYPE = 30  # characters


def is_hard_to_type(answer: str) -> bool:
    return len(answer) > LONGEST_TO_TYPE and all(len(each) > LONGEST_TO_TYPE for each in variants(answer))


def reversed_card(card: ParsedQuestion) -> ParsedQuestion:
    """The front's picture or sound would give its words away, so they are left off."""
    sides = {"text": " / ".join(card.values["right"]), "right": [card.values["text"]], "wrong": [], "is_reversed": True}
    kept = {name: value for name, value in card.values.items() if not name.startswith(("picture", "sound"))}
    return card._replace(values=kept | sides, ref=f"{card.ref}-back")


def _front(card: ParsedQuestion) -> str:
    return "".join(card.values.get(name, "") for name in ("text", "picture", "sound"))


def draw_choices(cards: list[ParsedQuestion]) -> None:
    """Draws wrong choices from the topic's other cards. The draw is seeded, so importing again changes nothing."""
    answers: dict[tuple[str, bool], dict[str, str]] = {}  # by topic and side, and then by the `comparable` form
    right_for: dict[str, set[str]] = {}  # one wording can be on several cards
    for card in cards:
        for answer in card.values["right"]:
            if key := comparable(answer[:LONGEST_ANSWER]):
                answers.setdefault((card.topic, card.values.get("is_reversed", False)), {}).setdefault(key, answer)
            right_for.setdefault(_front(card), set()).add(key)
    pools = {side: sorted(pool.items()) for side, pool in answers.items()}
    for card in cards:
        text, pool = _front(card), pools.get((card.topic, card.values.get("is_reversed", False)), [])
        dice, count = QuickDice(ascii(text)), min(len(pool), TRIES_FOR_CHOICES)
        left = list(pool) if len(pool) == count else [dice.pick("card", pool) for _try in range(count)]
        wrong: dict[str, str] = {}
        while left and len(wrong) < WRONG_CHOICES:
            key, answer = left.pop(dice.between("card", 0, len(left) - 1))
            if key not in right_for[text]:
                wrong[key] = answer
        card.values.update(kind=CHOICE, wrong=card.values["wrong"] or list(wrong.values()))
