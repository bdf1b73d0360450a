"""What the question generators share: random numbers, and the recipe that each returns."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, NamedTuple, TypeVar

from game.dice import Dice

T = TypeVar("T")
Odds = Mapping[str, int]  # the world's chances in per cent, by the kind of roll
Recipe = dict[str, Any]  # a key of `game.words.sums.FORMS`, the answer, and every number that the text needs


class Draw(NamedTuple):
    dice: Dice
    odds: Odds

    def number(self, low: int, high: int) -> int:
        return self.dice.between("sum", low, high)

    def among(self, choices: Sequence[T]) -> T:
        return self.dice.pick("sum", choices)


def either(*makers: Callable[[Draw], Recipe]) -> Callable[[Draw], Recipe]:
    return lambda draw: draw.among(makers)(draw)


def recipe(form: str, answer: int | str, **figures: int | str) -> Recipe:
    return {"form": form, "answer": answer, **figures}
