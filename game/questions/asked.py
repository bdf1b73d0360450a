"""A question as it is put to a pupil."""

import unicodedata
from collections.abc import Sequence
from typing import Any, NamedTuple

from game.questions.attachments import Picture, title_of, without_pictures

CHOICE, TYPED, NUMBER = "choice", "typed", "number"
SEVERAL, ORDER, MATCH, GAPS = "several", "order", "match", "gaps"
LETTERS = "abcdefghijkl"
MOST_CHOICES, MOST_PARTS = 8, 12
LONGEST_ANSWER = 500  # characters
SHORT_TEXT = 140  # characters: the longest text that is shown in large type
SHORT_CHOICE, SHORT_WORD = 30, 12  # characters: what fits in half of a phone's width

Given = str | list[str]  # a pupil's answer, which is a list if it has parts. It is blank for “I don't know”


class Asked(NamedTuple):
    """A copy is stored on the run as JSON, so a new field needs a default."""

    kind: str
    right: Sequence[str]
    text: str = ""
    choices: Sequence[str] = ()  # all that pupils can pick from
    tolerance: str = ""
    unit: str = ""
    explanation: str = ""
    accents: bool = False  # whether they count
    capitals: bool = False
    id: int | None = None
    topic_id: int = 0
    topic: str = ""
    # A generated question has no id. Its text is made from its recipe.
    recipe: dict[str, Any] | None = None
    level: int = 0
    fixed_letter: str = ""  # of each right answer, if the choices keep their order
    replies: Sequence[Sequence[str]] = ()  # pairs of a wrong answer and what to say to it
    keys: str = ""  # the buttons under the answer box
    parts: Sequence[Any] = ()  # whatever else its kind needs to know
    asks_unit: bool = False
    picture: Sequence[str] = ()  # the fields of a `Picture`
    sound: str = ""
    languages: Sequence[str] = ("", "")  # of the question and of its answers
    is_heard: bool = False  # instead of seen

    @property
    def title(self) -> str:
        return title_of(self.text, Picture(*self.picture) if self.picture else None, self.sound)

    def is_long(self) -> bool:
        return len(self.text) > SHORT_TEXT

    def has_long_choices(self) -> bool:
        return any(
            len(words) > SHORT_CHOICE or max(map(len, words.split()), default=0) > SHORT_WORD
            for words in map(without_pictures, self.choices)
        )

    def is_right_to_left(self) -> bool:
        """As its first letter is."""
        classes = map(unicodedata.bidirectional, without_pictures(self.text) or "".join(self.choices))
        return next((each for each in classes if each in ("L", "R", "AL")), "L") != "L"

    def after_answer(self) -> str:
        """The tolerance and unit to show after a right answer."""
        tolerance = f" ± {self.tolerance}" if self.tolerance else ""
        return tolerance + (self.unit if self.unit in ("", "%", "°") else f" {self.unit}")

    def lettered(self) -> dict[str, str]:
        return dict(zip(LETTERS, self.choices, strict=False))
