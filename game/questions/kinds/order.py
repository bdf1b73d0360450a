"""Put steps, dates or a sentence's words in order."""

from collections.abc import Iterator, Sequence
from itertools import zip_longest
from math import factorial

from game.dice import Dice
from game.questions.asked import ORDER, Asked, Given
from game.questions.attachments import pictures_in
from game.questions.kinds.base import Fault, KindWithParts, Part, Written, lookalikes, register, too_many
from game.questions.shuffling import at_random
from game.roles import gettext_noop

TRIES_TO_SHUFFLE = 8
PICTURE_IN_A_LIST = gettext_noop("Pupils pick this answer from a list, which cannot show a picture.")


@register
class Order(KindWithParts):
    name, position = ORDER, 5
    label = gettext_noop("Put in order")
    help = gettext_noop("Write the items in their right order, one to a line. One line alone is split into its words.")
    is_known_by_wording = False

    def tidied(self, right: list[str]) -> list[str]:
        """A sentence may have one word twice."""
        return right[0].split() if len(right) == 1 else right

    def faults(self, written: Written) -> Iterator[Fault]:
        if len(set(written.right)) < 2:
            yield Fault("right", gettext_noop("It needs at least two different items to put in order."))
        if any(map(pictures_in, written.right)):
            yield Fault("right", PICTURE_IN_A_LIST, is_a_limit=True)
        yield from lookalikes("right", written.right)
        yield from too_many("right", len(written.right))

    def order_matters(self, asked: Asked) -> bool:
        return True

    def present(self, written: Written, asked: Asked) -> Asked:
        return asked._replace(choices=written.right)

    def shuffled(self, asked: Asked, dice: Dice, purpose: str) -> Asked:
        """Never in the right order, even in a list that shows a repeated word once."""
        in_order = list(dict.fromkeys(asked.right))
        for _ in range(TRIES_TO_SHUFFLE):
            if list(dict.fromkeys(drawn := at_random(asked.right, dice, purpose))) != in_order:
                return asked._replace(choices=drawn)
        return asked._replace(choices=sorted(drawn, key=lambda each: each == in_order[0]))

    def refusal(self, asked: Asked, given: Given) -> str:
        return super().refusal(asked, given) or ("" if sorted(given) == sorted(asked.right) else "used_twice")

    def solution(self, asked: Asked) -> Sequence[str]:
        return asked.right

    def odds(self, asked: Asked) -> tuple[int, int]:
        return 1, factorial(len(set(asked.right)))

    def marked_parts(self, asked: Asked, given: list[str]) -> list[Part]:
        pairs = zip_longest(given[: len(asked.right)], asked.right, fillvalue="")
        return [Part(str(number), said, right, said == right) for number, (said, right) in enumerate(pairs, 1)]
