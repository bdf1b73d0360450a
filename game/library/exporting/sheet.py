"""Topics as spreadsheet rows, in the game's own layout."""

from collections.abc import Iterator, Sequence
from operator import attrgetter

from game.models import Question, Topic
from game.models.topic import distinct_names, exactness
from game.questions.lines import as_lines

# Groups of columns that a sheet has only if it needs them. Each has a heading, and where its value comes from.
RARE = [
    {"replies": "replies"},
    {"fixed letter": "fixed_letter"},
    {"ask for unit": "asks_unit"},
    {"picture": "picture", "picture description": "picture_description", "sound": "sound"},
    {"picture letters": "picture_letters"},
    {"question language": "topic.question_language", "answer language": "topic.answer_language"},
    {"heard": "topic.is_heard"},
    {"languages swapped": "is_reversed"},
]


def questions_of(topics: Sequence[Topic]) -> list[Question]:
    places = {topic.pk: place for place, topic in enumerate(topics)}
    stored = Question.objects.filter(topic__in=topics).select_related("topic")
    return sorted(stored, key=lambda each: places[each.topic_id])


def rows(topics: Sequence[Topic]) -> Iterator[list[str]]:
    names, questions = distinct_names(topics), questions_of(topics)
    widths = {
        side: max([least, *(len(getattr(each, side)) for each in questions)])
        for side, least in (("right", 2), ("wrong", 3))
    }
    numbered = [f"{side} {number}" for side, width in widths.items() for number in range(1, width + 1)]
    needed = (group for group in RARE if any(any(map(attrgetter(name), questions)) for name in group.values()))
    rare = {heading: attrgetter(name) for group in needed for heading, name in group.items()}
    yield ["topic", "question", "kind", *numbered, "tolerance", "unit", "explanation", "exact", "retired", *rare]
    for question in questions:
        yield [
            names[question.topic_id],
            question.text,
            question.kind,
            *(each for side, width in widths.items() for each in (getattr(question, side) + [""] * width)[:width]),
            question.tolerance,
            question.unit,
            question.explanation,
            _in_words(exactness(question.topic.exact_accents, question.topic.exact_capitals)),
            _in_words(question.retired),
            *(_in_words(value_of(question)) for value_of in rare.values()),
        ]


def _in_words(value: object) -> str:
    return value if isinstance(value, str) else as_lines(value) if isinstance(value, list) else "yes" if value else "no"
