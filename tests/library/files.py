from pathlib import Path

from game.library.formats.registry import read_questions
from game.models import Question

SAMPLES = Path(__file__).parent / "samples"


def read(data, **options):
    return read_questions(data.encode() if isinstance(data, str) else data, **options)


def brief(question):
    """Its wording and kind, and its answers in order of the alphabet."""
    return (
        question.text,
        question.kind,
        *("|".join(sorted(side)) for side in (question.right, question.wrong)),
    )


def parsed(data):
    """The questions of a file that has no faults."""
    reading = read(data)
    assert (reading.mistakes, reading.unsupported) == ([], [])
    questions = [Question(**found.values) for found in reading.found]
    for question in questions:
        question.normalise()
        assert question.field_errors() == {}
    return questions


def briefs(data):
    return list(map(brief, parsed(data)))


def bring(teacher, world, data, name=""):
    """As far as the preview."""
    page = teacher.get(f"/teach/library/import/?class={world.classroom_id or 'site'}")
    if not name:
        return page.submit("[data-bring]", text=data)
    return page.submit("[data-bring]", file=(name, data.encode() if isinstance(data, str) else data))


def confirm(preview, **fields):
    return preview.submit("[data-preview]", **{"import": "yes", **fields})
