"""What questions add to a turn, and what it costs to bring them in."""

from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from statistics import median

from django.utils import timezone

from benchmarks.cpu import PLAYERS, compare
from benchmarks.driving import flat_out, timed
from benchmarks.learning import add_history
from benchmarks.players import Pupil
from benchmarks.school import Lesson, serve
from game.files.grid import SheetError
from game.library.formats.registry import read_source
from game.models import Homework, World
from game.text import MATHS

ROUNDS = 15

QUIZ = (
    "**{n}. {0}**\nA) R{n}\nB) Soon\nC) Late\nD) Never\n\n✅ **Answer:** A) R{n}\n*Explanation:* It is so.\n\n---\n\n"
)
AWKWARD = {
    "a list": "a word, or two - its meaning\n",
    "one question's lines": "and so the line goes on\n",
    "choices with no question": "A) one B) two\n",
    "keys": "1. Which?\nAnswers\n1. B\n",
    "headings of keys": "Answer key\n",
    "tables": "| a | b |\n|---|---|\n| c | d |\n\n",
    "one line of marks": "**a_ (b) `c \\( ",
}


def lesson_with(lesson: Lesson, questions: int, has_seen_them: bool = False, topics: int = 1) -> list[Pupil]:
    made = lesson.add_questions(questions, topics)
    lesson.make_endless()
    accounts = lesson.enrol(PLAYERS)
    for account in accounts if has_seen_them else ():
        add_history(lesson, account, made, len(made))
    return [Pupil(lesson.server.port, each.username, lesson.world.slug) for each in accounts]


def answering() -> Iterator[tuple[str, str]]:
    """The same pupils walk a quiet road in step, so each batch of turns is of one kind.

    The aim for a turn that answers is at most 1.3 times an ordinary turn.
    """
    with serve() as game:
        plain, asking, owing = Lesson(game), Lesson(game), Lesson(game)
        walkers, pupils, busy = lesson_with(plain, 0), lesson_with(asking, 500), lesson_with(owing, 500, topics=20)
        for entry in owing.classroom.plan.filter(topic__generator=""):
            Homework.objects.create(world=owing.world, topics=[entry.topic_id], target=1000, due=timezone.localdate())
        quiet = {"ambush_chance": 0, "has_wilds": False, "question_every": 1}
        World.objects.filter(pk__in=[plain.world.pk, asking.world.pk, owing.world.pk]).update(**quiet)
        for bot in (*walkers, *pupils, *busy):
            bot.shopping, bot.accuracy = [], 1
            bot.go(bot.run_url)
        rounds = []
        for _ in range(ROUNDS):
            batches = [
                [flat_out(game, bots, 1).cpu_ms for bots in (walkers, pupils, pupils, busy, busy)] for _ in range(10)
            ]
            rounds.append([sum(each) / len(batches) for each in zip(*batches, strict=True)])
        kinds = ["A turn that asks", "A turn that answers"]
        for at, name in enumerate(["An ordinary turn", *kinds, *(f"{each}, with 20 homeworks" for each in kinds)]):
            ratio = median(each[at] / each[0] for each in rounds)
            yield name, f"{median(each[at] for each in rounds):.2f} ms of CPU ({ratio:.2f}×)"


def question_bank() -> Iterator[tuple[str, str]]:
    """The aim is at most 1.1 times the cost with 50 questions."""
    with serve() as game:
        yield from compare(
            {
                "50 questions": (game, lesson_with(Lesson(game), 50)),
                "5,000 questions": (game, lesson_with(Lesson(game), 5000)),
                "5,000 in 250 topics": (game, lesson_with(Lesson(game), 5000, topics=250)),
                "5,000, all seen before": (game, lesson_with(Lesson(game), 5000, has_seen_them=True)),
            }
        )


def question_preview() -> Iterator[tuple[str, str]]:
    """The aim is a preview within 3 seconds."""
    text = r"Which of these is \(\frac{{{n}}}{{7}}\) of the way from the castle to the old stone bridge?"
    files = {
        "CSV": "question,right,wrong,wrong,wrong\n" + "".join(f"{text.format(n=n)},R{n},A,B,C\n" for n in range(5000)),
        "GIFT": "".join(f"[html]<p>{text.format(n=n)}</p> {{=R{n} ~A ~B ~C}}\n\n" for n in range(5000)),
        "a chatbot's quiz": "".join(QUIZ.format(text.format(n=n), n=n + 1) for n in range(5000)),
        "a word list": "".join(f"- **le mot {n}** (m) – word number {n}, or thereabouts\n" for n in range(5000)),
    }
    with serve() as game:
        for name, file in files.items():
            lesson = Lesson(game)
            teacher, url = lesson.teacher(), "/teach/library/import/"
            preview = partial(teacher.upload, url, {}, file)
            yield f"Preview of 5,000 new questions, {name}", f"{median(timed(preview) for _ in range(3)):.2f} s"
            fields = {each: teacher.field(each) for each in ("encoded", "filename", "fingerprint")}
            yield "Importing them", f"{timed(partial(teacher.go, url, {**fields, 'import': 'yes'})):.2f} s"
            yield "Preview of the same again", f"{median(timed(preview) for _ in range(3)):.2f} s"
            assert "5000 unchanged" in teacher.page


def question_reading() -> Iterator[tuple[str, str]]:
    """The aim is time in proportion to the text, so four times the text should take about four times as long."""
    for name, piece in {"a quiz": QUIZ.format("Which is it?", n=1), **AWKWARD}.items():
        seconds = [min(timed(partial(_read, piece * times)) for _ in range(3)) for times in (1200, 4800)]
        yield f"Four times as much of {name}", f"{seconds[1] / seconds[0]:.1f}× ({seconds[1]:.2f} s)"
    for piece in ("$", " $a", "$\\", r"\$", r"\(", r"\[", r"\\[", "$^" + r"\$" * 1100):
        seconds = [timed(partial(MATHS.findall, piece * (size // len(piece)))) for size in (50_000, 200_000)]
        yield (
            f"Finding maths in four times as much of {piece[:6]!r}",
            f"{seconds[1] / seconds[0]:.1f}× ({seconds[1]:.2f} s)",
        )


def _read(text: str) -> None:
    with suppress(SheetError):
        read_source(text)
