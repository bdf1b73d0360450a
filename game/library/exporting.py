"""Exports a world's questions as spreadsheet rows, in the game's own layout."""

from collections.abc import Iterator

from game.models import World
from game.models.question import unpacked


def rows(world: World) -> Iterator[list[str]]:
    questions = list(world.questions.select_related("topic").order_by("topic_id", "pk"))
    answers = [{"right": unpacked(each.right), "wrong": unpacked(each.wrong)} for each in questions]
    widths = {
        side: max([least, *(len(each[side]) for each in answers)]) for side, least in (("right", 2), ("wrong", 3))
    }
    numbered = [f"{side} {number}" for side, width in widths.items() for number in range(1, width + 1)]
    yield ["topic", "question", "kind", *numbered, "tolerance", "unit", "explanation", "exact", "retired"]
    for question, own in zip(questions, answers, strict=True):
        yield [
            question.topic.name,
            question.text,
            question.kind,
            *(answer for side, width in widths.items() for answer in (own[side] + [""] * width)[:width]),
            question.tolerance,
            question.unit,
            question.explanation,
            *("yes" if flag else "no" for flag in (question.topic.exact, question.retired)),
        ]
