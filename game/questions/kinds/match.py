"""Match each left side with its right side. Wrong answers are spare right sides."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence

from game.questions.asked import MATCH, Asked, Given
from game.questions.attachments import pictures_in, with_pictures_named
from game.questions.kinds.base import Fault, KindWithParts, Part, Written, lookalikes, register, too_many
from game.questions.kinds.order import PICTURE_IN_A_LIST
from game.roles import gettext_noop
from game.text import quoted

SIGN = " => "
SIGNS_TYPED = (r"\s=>\s", "=>", r"\s(?:->|→|⇒)\s")  # the first that a line has is where it is split


def pair(left: str, right: str) -> str:
    return f"{left}{SIGN}{right}"


def sides(line: str) -> tuple[str, str]:
    """The right side is blank if the line is no pair."""
    for sign in SIGNS_TYPED:
        if len(found := re.split(sign, line, maxsplit=1)) == 2:
            return found[0].strip(), found[1].strip()
    return line, ""


@register
class Match(KindWithParts):
    name, position = MATCH, 6
    label = gettext_noop("Match pairs")
    help = gettext_noop("Write a pair on each line, as in “A => nucleus”. Wrong answers are spare right sides.")
    fields = frozenset({"right", "wrong"})
    is_known_by_wording = False

    def sureness(self, written: Written) -> int:
        are_pairs = len(written.right) > 1 and all(SIGN in each for each in written.right)
        return 60 if are_pairs and not any(SIGN in each for each in written.wrong) else 0

    def tidied(self, right: list[str]) -> list[str]:
        return super().tidied([pair(*both) if all(both := sides(line)) else line for line in right])

    def faults(self, written: Written) -> Iterator[Fault]:
        pairs = list(map(sides, written.right))
        for line in (line for line in written.right if not all(sides(line))):
            message = gettext_noop("{line} is not a pair. Write its left side, then =>, then its right side.")
            yield Fault("right", message, {"line": quoted(line)})
        for left, _count in filter(lambda each: each[1] > 1, Counter(left for left, _right in pairs).items()):
            yield Fault("right", gettext_noop("{left} is on the left of two pairs."), {"left": quoted(left)})
        options = {right for _left, right in pairs} | set(written.wrong)
        if not pairs or len(options) < 2:
            yield Fault("right", gettext_noop("It needs pairs, with at least two different right sides to pick from."))
        if any(map(pictures_in, options)):
            yield Fault("right", PICTURE_IN_A_LIST, is_a_limit=True)
        yield from lookalikes("right", (left for left, _right in pairs))
        yield from lookalikes("right", sorted(options))
        yield from too_many("right", len(pairs))
        yield from too_many("wrong", len(written.wrong))

    def order_matters(self, asked: Asked) -> bool:
        return True

    def present(self, written: Written, asked: Asked) -> Asked:
        """The left sides keep their order, since they may be a picture's letters."""
        pairs = list(map(sides, written.right))
        return asked._replace(parts=pairs, choices=list(dict.fromkeys([*(each[1] for each in pairs), *written.wrong])))

    def read(self, asked: Asked, posted: Sequence[str]) -> list[str]:
        """Whole pairs, so that they can be marked again after the teacher has reordered them."""
        rights = super().read(asked, posted)
        return [right and pair(left, right) for (left, _right), right in zip(asked.parts, rights, strict=False)]

    def solution(self, asked: Asked) -> Sequence[str]:
        return [right for _left, right in asked.parts]

    def odds(self, asked: Asked) -> tuple[int, int]:
        """A guesser uses no right side twice, unless there are too few."""
        count, ways = len(asked.choices), 1
        for at in range(len(asked.parts)):
            ways *= count - at if count >= len(asked.parts) else count
        return 1, ways

    def marked_parts(self, asked: Asked, given: list[str]) -> list[Part]:
        said = {with_pictures_named(left): right for left, right in map(sides, given)}
        answers = ((left, said.get(with_pictures_named(left), ""), right) for left, right in asked.parts)
        return [Part(left, answer, right, answer == right) for left, answer, right in answers]

    def is_on_offer(self, asked: Asked, given: Given) -> bool:
        offered = (each.given in asked.choices for each in self.marked_parts(asked, list(given)))
        return len(given) == len(asked.parts) and all(offered)
