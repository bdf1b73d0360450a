"""Tick all that are right, and no others."""

from collections.abc import Iterable, Iterator, Sequence

from game.questions.asked import SEVERAL, Asked, Given
from game.questions.kinds.base import Fault, KindWithParts, Part, Written, register, too_many
from game.questions.kinds.choice import NOTHING_TO_CHOOSE, TOO_MANY_CHOICES, KindWithChoices, is_among
from game.roles import gettext_noop

TICKED, UNTICKED = "☑", "☐"


@register
class Several(KindWithParts, KindWithChoices):
    name, position = SEVERAL, 4
    label = gettext_noop("Tick all that are right")
    help = gettext_noop("Write the right and the wrong answers, one to a line. Pupils must tick all the right ones.")

    def faults(self, written: Written) -> Iterator[Fault]:
        yield from super().faults(written)
        if (count := len(written.right) + len(written.wrong)) < 2:
            yield Fault("wrong", NOTHING_TO_CHOOSE, is_a_limit=True)
        yield from too_many("wrong", count, TOO_MANY_CHOICES)

    def read(self, asked: Asked, posted: Sequence[str]) -> list[str]:
        return sorted(set(super().read(asked, posted)))

    def refusal(self, asked: Asked, given: Given) -> str:
        return "" if given and all(given) else "nothing_ticked"

    def solution(self, asked: Asked) -> Sequence[str]:
        return asked.right

    def odds(self, asked: Asked) -> tuple[int, int]:
        return 1, 2 ** len(asked.choices) - 1

    def marked_parts(self, asked: Asked, given: list[str]) -> list[Part]:
        boxes = [(each, is_among(each, given), each in asked.right) for each in asked.choices]
        return [
            Part(choice, TICKED if is_ticked else UNTICKED, TICKED if is_right else UNTICKED, is_ticked == is_right)
            for choice, is_ticked, is_right in boxes
        ]

    def feedback(self, asked: Asked, given: Given) -> str:
        replies = [reply for wrong, reply in asked.replies if is_among(wrong, given)]
        return "\n".join(replies) or asked.explanation

    def counted(self, asked: Asked, given: list[str]) -> Iterable[str]:
        return (each for each in asked.choices if is_among(each, given))

    def is_on_offer(self, asked: Asked, given: list[str]) -> bool:
        return all(is_among(each, asked.choices) for each in given)
