"""Estimate a percentage on a slider."""

from collections.abc import Iterator

from game.questions.asked import Asked
from game.questions.kinds.base import Fault, Kind, Written, register


@register
class Slider(Kind):
    name = "slider"
    label = "Slider"
    help = "Write a whole number from 0 to 100. Anything within 5 of it counts."

    def faults(self, written: Written) -> Iterator[Fault]:
        if len(written.right) != 1 or not written.right[0].isdecimal():
            yield Fault("right", "A slider needs one whole number.")

    def mark(self, asked: Asked, given: str) -> bool | None:
        return abs(int(given) - int(asked.right[0])) <= 5 if given.isdecimal() else None
