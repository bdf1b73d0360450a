"""A list of answers as one text, with an answer to a line. That is how an editor's box or a sheet's cell holds it."""

from collections.abc import Iterable

from game.text import tidy_lines

LINE_BREAK = "␤"  # stands for a line break inside an answer
REPLY_SIGN = " => "  # between a wrong answer and the reply to it


def as_lines(answers: Iterable[str]) -> str:
    return "\n".join(answer.replace("\n", LINE_BREAK) for answer in answers)


def from_lines(text: str) -> list[str]:
    return [line.replace(LINE_BREAK, "\n") for line in tidy_lines(text).split("\n") if line]
