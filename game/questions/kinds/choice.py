"""Pick one. Any of the right answers counts."""

from collections.abc import Iterable, Iterator

from game.dice import Dice
from game.questions.asked import CHOICE, LETTERS, MOST_CHOICES, Asked
from game.questions.attachments import with_pictures_named
from game.questions.kinds.base import Fault, Kind, Written, lookalikes, register, too_many
from game.questions.shuffling import keeps_order, shuffled_choices
from game.roles import gettext_noop
from game.text import quoted

TOO_MANY_CHOICES = gettext_noop("It has {count} choices, and the most is {most}.")
NOTHING_TO_CHOOSE = gettext_noop("It has no wrong answer, so there is nothing to choose between.")


class KindWithChoices(Kind):
    """Its right and wrong answers are shown together, each with a letter."""

    fields = frozenset({"right", "wrong", "replies", "fixed_letter"})

    def faults(self, written: Written) -> Iterator[Fault]:
        yield from super().faults(written)
        right, fixed = written.right, written.fixed_letter
        for answer in filter(right.__contains__, written.wrong):
            message = gettext_noop("{answer} is both a right answer and a wrong one.")
            yield Fault("wrong", message, {"answer": quoted(answer)})
        yield from lookalikes("wrong", right + written.wrong, self.has_parts)
        letters = LETTERS[: len(right) + len(written.wrong)]
        if fixed and (len(fixed) != len(right) or list(fixed) != sorted(set(fixed) & set(letters))):
            message = gettext_noop(
                "The fixed letter must be one of {letters}. Give one for each right answer, in order."
            )
            yield Fault("fixed_letter", message, {"letters": ", ".join(letters)})

    def order_matters(self, asked: Asked) -> bool:
        return keeps_order(asked)

    def present(self, written: Written, asked: Asked) -> Asked:
        return asked._replace(choices=written.right + written.wrong, fixed_letter=written.fixed_letter)

    def shuffled(self, asked: Asked, dice: Dice, purpose: str) -> Asked:
        return asked._replace(choices=shuffled_choices(asked, dice, purpose))


def is_among(choice: str, choices: Iterable[str]) -> bool:
    return with_pictures_named(choice) in map(with_pictures_named, choices)


@register
class Choice(KindWithChoices):
    name, position = CHOICE, 1
    label = gettext_noop("Choice")
    help = gettext_noop("Write the right answer, and the wrong ones one to a line. Pupils pick one.")

    def sureness(self, written: Written) -> int:
        return 50 if written.wrong else 0

    def faults(self, written: Written) -> Iterator[Fault]:
        yield from super().faults(written)
        if not written.wrong:
            yield Fault("wrong", NOTHING_TO_CHOOSE, is_a_limit=True)
        yield from too_many("wrong", len(written.right) + len(written.wrong), TOO_MANY_CHOICES, MOST_CHOICES)

    def buttons(self, asked: Asked) -> dict[str, str]:
        return asked.lettered()

    def odds(self, asked: Asked) -> tuple[int, int]:
        return len(asked.right), len(asked.choices)

    def mark(self, asked: Asked, given: str) -> bool:
        return is_among(given, asked.right)

    def counted(self, asked: Asked, given: str) -> Iterable[str]:
        return (each for each in asked.choices if is_among(given, [each]))

    def is_on_offer(self, asked: Asked, given: str) -> bool:
        return is_among(given, asked.choices)
