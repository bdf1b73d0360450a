"""What a turn costs the server. Rivals take it in turns to play, so that a noisy machine affects them alike."""

from collections.abc import Iterator, Sequence
from statistics import median

from django.conf import settings

from benchmarks.driving import Bot, Cost, flat_out
from benchmarks.players import YardstickPlayer
from benchmarks.school import Lesson, serve, serve_yardstick
from benchmarks.servers import Server
from game.models import Player

PLAYERS, TURNS_EACH, ROUNDS = 30, 30, 7


def compare(rivals: dict[str, tuple[Server, Sequence[Bot]]]) -> Iterator[tuple[str, str]]:
    """Medians of the rounds. The first rival is the one that the others are divided by."""
    rounds = [[flat_out(server, bots, TURNS_EACH) for server, bots in rivals.values()] for _ in range(ROUNDS + 1)][1:]
    for at, name in enumerate(rivals):
        cost = Cost(*map(median, zip(*(each[at] for each in rounds), strict=True)))
        ratio = median(each[at].cpu_ms / each[0].cpu_ms for each in rounds)
        yield name, f"{cost.cpu_ms:.2f} ms of CPU ({ratio:.2f}×), {cost.turns_a_second:.0f} turns/s"


def turns() -> Iterator[tuple[str, str]]:
    with serve() as game, serve_yardstick() as yard:
        lesson = Lesson(game)
        yield from compare(
            {
                "Yardstick turn": (yard, [YardstickPlayer(yard.port) for _ in range(PLAYERS)]),
                "In-page turn, adventure": (game, lesson.players(PLAYERS)),
                "In-page turn, quest": (game, Lesson(game, world="quest").questers(PLAYERS)),
                "Turn by form and redirect": (game, lesson.players(PLAYERS, in_page=False)),
            }
        )


def languages() -> Iterator[tuple[str, str]]:
    """All on the same workers, whose caches then hold every language at once. The aim is at most 1.1 times English."""
    with serve() as game:
        yield from compare({name: (game, Lesson(game, code).players(PLAYERS)) for code, name in settings.LANGUAGES})


def catalogue() -> Iterator[tuple[str, str]]:
    """The aim is at most 1.2 times the usual cost."""
    with serve() as game:
        usual, large = Lesson(game), Lesson(game)
        large.multiply_catalogue(10)
        yield from compare(
            {"Usual catalogue": (game, usual.players(PLAYERS)), "10× the catalogue": (game, large.players(PLAYERS))}
        )


def long_run() -> Iterator[tuple[str, str]]:
    """Both sides play a world that nobody can die in, and one has really played 5,000 turns of it first.

    The aim is at most 1.2 times the cost of an early turn.
    """
    with serve() as game:
        lesson = Lesson(game)
        lesson.make_endless()
        veterans = lesson.players(8)
        flat_out(game, veterans, 5000)
        assert Player.objects.filter(world=lesson.world, turn=5000).count() == len(veterans)
        yield from compare({"Early in a run": (game, lesson.players(8)), "From turn 5,000": (game, veterans)})
