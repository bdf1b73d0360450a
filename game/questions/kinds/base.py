"""What a kind of question must do. Each is a stateless strategy, as a role is."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator, Sequence
from typing import Any, ClassVar, NamedTuple, Protocol

from game.dice import Dice
from game.questions.asked import LONGEST_ANSWER, MOST_PARTS, Asked, Given
from game.questions.attachments import with_pictures_described, with_pictures_named
from game.questions.shuffling import at_random
from game.roles import gettext_noop
from game.text import quoted, tidy

NO_RIGHT_ANSWER = gettext_noop("It has no right answer.")
TOO_MANY_PARTS = gettext_noop("It has {count} parts, and the most is {most}.")


class Written(Protocol):
    """A question as its teacher wrote it."""

    text: str
    right: list[str]
    wrong: list[str]
    tolerance: str
    unit: str
    asks_unit: bool
    fixed_letter: str


class Fault(NamedTuple):
    """What is wrong with a written question."""

    field: str
    message: str  # in English, with a placeholder for each figure
    figures: dict[str, Any] = {}
    is_a_limit: bool = False  # the question is well formed, but the game cannot ask it


class Part(NamedTuple):
    """One marked part of an answer."""

    label: str  # a gap's or a place's number, or the left side of a pair
    given: str
    right: str
    is_right: bool


class Kind(ABC):
    name: ClassVar[str]  # up to 12 letters. Its template is `play/kinds/NAME.jinja`
    label: ClassVar[str]
    help: ClassVar[str]  # how to write one in the editor
    position: ClassVar[int] = 100  # in the editor's list
    # Which of "right", "wrong", "tolerance", "unit", "replies" and "fixed_letter" it has a use for.
    fields: ClassVar[frozenset[str]] = frozenset({"right"})
    has_parts: ClassVar[bool] = False  # whether an answer is a list
    is_typed: ClassVar[bool] = False  # whether an answer may hold a pupil's own words
    is_known_by_wording: ClassVar[bool] = True  # as “Put these in order” is not

    # Writing

    def sureness(self, written: Written) -> int:
        """How sure it is that a question of no stated kind is its own, from 0 to 100."""
        return 0

    def tidied(self, right: list[str]) -> list[str]:
        return list(dict.fromkeys(right))

    def faults(self, written: Written) -> Iterator[Fault]:
        if not written.right:
            yield Fault("right", NO_RIGHT_ANSWER)

    def shown_text(self, text: str) -> str:
        """The question as pupils may read it."""
        return text

    def identity(self, written: Written) -> list[str]:
        """What tells it from other questions that are worded alike."""
        return sorted(written.right)

    def order_matters(self, asked: Asked) -> bool:
        """Whether writing the answers in another order changes the question."""
        return False

    # Asking

    def present(self, written: Written, asked: Asked) -> Asked:
        """Fills in `choices` and `parts`."""
        return asked

    def shuffled(self, asked: Asked, dice: Dice, purpose: str) -> Asked:
        return asked._replace(choices=at_random(asked.choices, dice, purpose)) if asked.choices else asked

    def keypad(self, questions: Sequence[Asked]) -> str:
        """The buttons under the answer box, for all of a topic's questions of this kind."""
        return ""

    def buttons(self, asked: Asked) -> dict[str, str]:
        """By key, the answers that one press gives. With none, the form posts `choice=answer` and its fields."""
        return {}

    def read(self, asked: Asked, posted: Sequence[str]) -> Given:
        """`posted` has the values of the fields named `answer`, or else of `part-1`, `part-2` and so on."""
        return posted[0] if posted else ""

    def refusal(self, asked: Asked, given: Given) -> str:
        """Why an answer is not ready to be marked, as a key of `words.asking.Question.reasons`. Blank if it is."""
        return "" if given and self.mark(asked, given) is not None else "no_answer"

    def solution(self, asked: Asked) -> Sequence[str]:
        """What a pupil who knew the answer would post."""
        return asked.right[:1]

    def odds(self, asked: Asked) -> tuple[int, int]:
        """How many of a blind guesser's ways to answer are right, and how many ways there are."""
        return 0, 1

    # Marking

    def fits(self, given: Given) -> bool:
        """Whether it has this kind's shape. One that was given before a change of kind may not."""
        return isinstance(given, list) == self.has_parts

    @abstractmethod
    def mark(self, asked: Asked, given: Any) -> bool | None:
        """`given` is not blank, and is a list only if the kind has parts. None if it cannot be marked."""

    def marked_parts(self, asked: Asked, given: Any) -> list[Part]:
        return []

    def summary(self, asked: Asked, given: Any) -> str:
        """The answer in one line, for reports and downloads."""
        return given

    def forgiven_spelling(self, asked: Asked, given: Any) -> str:
        """For a right answer: the teacher's spelling, if the pupil's had a slip in it."""
        return ""

    def feedback(self, asked: Asked, given: Any) -> str:
        """For a wrong answer: the teacher's reply to that very answer, or else the explanation."""
        replies = asked.replies if given else ()
        return next((reply for wrong, reply in replies if self.is_reply_to(asked, wrong, given)), asked.explanation)

    def is_reply_to(self, asked: Asked, wrong: str, given: Any) -> bool:
        return bool(self.mark(asked._replace(right=[wrong]), given))

    # Afterwards

    def counted(self, asked: Asked, given: Any) -> Iterable[str]:
        """What the projector counts this answer under."""
        return asked.right[:1] if self.mark(asked, given) else ()

    def is_on_offer(self, asked: Asked, given: Any) -> bool:
        """Whether a past answer could still be given."""
        return True

    def accepting(self, written: Written, given: Any, part: int) -> dict[str, Any]:
        """The fields to change so that this answer, or this part of it, is right. Empty if it cannot be."""
        return {}


class KindWithParts(Kind):
    """An answer is right only when all of its parts are."""

    has_parts = True

    def read(self, asked: Asked, posted: Sequence[str]) -> list[str]:
        return [picked(asked.choices, each) for each in posted]

    def refusal(self, asked: Asked, given: Given) -> str:
        return "" if len(given) == len(self.solution(asked)) and all(given) else "parts_missing"

    def mark(self, asked: Asked, given: list[str]) -> bool:
        return len(given) == len(self.solution(asked)) and all(
            each.is_right for each in self.marked_parts(asked, given)
        )

    def summary(self, asked: Asked, given: list[str]) -> str:
        line = " | ".join(map(with_pictures_described, given))
        return line if len(line) <= LONGEST_ANSWER else line[: LONGEST_ANSWER - 1] + "…"

    def counted(self, asked: Asked, given: list[str]) -> Iterable[str]:
        return (each.label for each in self.marked_parts(asked, given) if each.is_right)

    def is_on_offer(self, asked: Asked, given: list[str]) -> bool:
        return not self.refusal(asked, given)


def picked(options: Iterable[str], posted: str) -> str:
    """The option that a form's value names, or blank. A browser changes line breaks, so spacing does not count."""
    wanted = tidy(posted)
    alike = [each for each in options if tidy(each) == wanted]
    return posted if posted in alike else alike[0] if alike else ""


def lookalikes(field: str, texts: Iterable[str], is_by_words: bool = True) -> Iterator[Fault]:
    """Answers that marking could not tell apart. `is_by_words` if a form posts their words, and not their letters."""
    first: dict[str, str] = {}
    for text in texts:
        key = with_pictures_named(tidy(text) if is_by_words else text)
        if (other := first.setdefault(key, text)) != text:
            message = gettext_noop("{one} and {other} differ only in their spacing, or in a picture’s description.")
            shown = {"one": other, "other": text}
            yield Fault(field, message, {name: quoted(with_pictures_described(each)) for name, each in shown.items()})


def too_many(field: str, count: int, message: str = TOO_MANY_PARTS, most: int = MOST_PARTS) -> Iterator[Fault]:
    if count > most:
        yield Fault(field, message, {"count": count, "most": most}, is_a_limit=True)


KINDS: dict[str, Kind] = {}


def register(kind: type[Kind]) -> type[Kind]:
    if kind.name in KINDS:
        raise ValueError(f"There is a kind of question called {kind.name!r} already.")
    KINDS[kind.name] = kind()
    return kind
