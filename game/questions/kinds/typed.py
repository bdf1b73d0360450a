"""Type a word or a phrase."""

from collections.abc import Iterator, Sequence
from typing import Any

from game.questions import keypad, typed
from game.questions.asked import TYPED, Asked
from game.questions.attachments import pictures_in
from game.questions.kinds.base import Fault, Kind, Written, register
from game.questions.spelling import comparable
from game.roles import gettext_noop

CANNOT_BE_TYPED = gettext_noop("Its answer is a picture or a sound, which pupils cannot type.")


@register
class Typed(Kind):
    name, position = TYPED, 2
    label = gettext_noop("Typed")
    help = gettext_noop("Write the answers that count, one to a line. Pupils type any one of them.")
    fields = frozenset({"right", "replies"})
    is_typed = True

    def sureness(self, written: Written) -> int:
        return 1

    def faults(self, written: Written) -> Iterator[Fault]:
        yield from super().faults(written)
        if any(map(pictures_in, written.right)):
            yield Fault("right", CANNOT_BE_TYPED, is_a_limit=True)

    def keypad(self, questions: Sequence[Asked]) -> str:
        return keypad.letters_for(questions)

    def mark(self, asked: Asked, given: str) -> bool | None:
        return typed.key_met_by(asked, given) is not None if comparable(given) else None

    def forgiven_spelling(self, asked: Asked, given: str) -> str:
        return typed.spelling_to_show(asked, given)

    def accepting(self, written: Written, given: str, part: int) -> dict[str, Any]:
        return {"right": [*written.right, given]}
