"""Exports topics as spreadsheet rows, in the game's own layout."""

from collections.abc import Iterator, Sequence

from game.models import PlanEntry, Question, Topic
from game.models.question import unpacked
from game.models.topic import distinct_names, exactness


def planned_topics(class_id: int | None) -> list[Topic]:
    return [entry.topic for entry in PlanEntry.objects.of(class_id).planned().filter(topic__generator="")]


def rows(topics: Sequence[Topic]) -> Iterator[list[str]]:
    names, places = distinct_names(topics), {topic.pk: place for place, topic in enumerate(topics)}
    stored = Question.objects.filter(topic__in=topics).select_related("topic")
    questions = sorted(stored, key=lambda each: places[each.topic_id])
    answers = [{"right": unpacked(each.right), "wrong": unpacked(each.wrong)} for each in questions]
    widths = {
        side: max([least, *(len(each[side]) for each in answers)]) for side, least in (("right", 2), ("wrong", 3))
    }
    numbered = [f"{side} {number}" for side, width in widths.items() for number in range(1, width + 1)]
    rare = [name for name in ("replies", "fixed_letter") if any(getattr(each, name) for each in questions)]
    headings = ["topic", "question", "kind", *numbered, "tolerance", "unit", "explanation", "exact", "retired"]
    yield headings + [name.replace("_", " ") for name in rare]
    for question, own in zip(questions, answers, strict=True):
        yield [
            names[question.topic_id],
            question.text,
            question.kind,
            *(answer for side, width in widths.items() for answer in (own[side] + [""] * width)[:width]),
            question.tolerance,
            question.unit,
            question.explanation,
            _in_words(exactness(question.topic.exact_accents, question.topic.exact_capitals)),
            _in_words(question.retired),
            *(getattr(question, name) for name in rare),
        ]


def _in_words(value: object) -> str:
    return value if isinstance(value, str) else "yes" if value else "no"
