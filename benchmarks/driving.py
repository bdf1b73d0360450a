"""Two ways to make bots play: as fast as they can, or by the clock."""

import math
import time
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import NamedTuple, Protocol

from benchmarks.servers import Server


class Bot(Protocol):
    def take_turn(self) -> None: ...


class Cost(NamedTuple):
    cpu_ms: float  # for each turn
    turns_a_second: float


class Waits(NamedTuple):
    ms: list[float]
    errors: list[Exception]
    due: Sequence[float] = ()  # when each turn was due, in seconds from the start

    def between(self, start: float, end: float) -> "Waits":
        """It keeps all the errors, whenever they came."""
        return Waits([ms for ms, due in zip(self.ms, self.due, strict=True) if start <= due < end], self.errors)

    def percentile(self, share: float) -> float:
        return sorted(self.ms)[int(share * (len(self.ms) - 1))]

    def __str__(self) -> str:
        spread = (
            f"p50 {self.percentile(0.5):,.0f} ms, p95 {self.percentile(0.95):,.0f} ms, worst {max(self.ms):,.0f} ms"
        )
        example = f", such as {self.errors[0]!r}" if self.errors else ""
        return f"{spread}; {len(self.errors)} errors in {len(self.ms):,} turns{example}"


def timed(action: Callable[[], object]) -> float:
    start = time.perf_counter()
    action()
    return time.perf_counter() - start


def flat_out(server: Server, bots: Sequence[Bot], turns_each: int) -> Cost:
    def play(bot: Bot) -> None:
        for _ in range(turns_each):
            bot.take_turn()

    cpu, turns = server.cpu_seconds(), len(bots) * turns_each
    with ThreadPoolExecutor(len(bots)) as pool:
        seconds = timed(lambda: list(pool.map(play, bots)))
    return Cost(1000 * (server.cpu_seconds() - cpu) / turns, turns / seconds)


def by_the_clock(
    bots: Sequence[Bot], every: float, seconds: float, meanwhile: Callable[[float], object], arriving: float = 0
) -> Waits:
    """Waits count from when a turn was due, so a slow server cannot hide by slowing its players.

    `meanwhile` is given the time at which play stops. First turns are spread over `arriving` seconds, or over `every`.
    """
    start = time.monotonic() + 1
    waits: list[tuple[float, float]] = []
    errors: list[Exception] = []

    def play(bot: Bot, due: float) -> None:
        while due < start + seconds:
            time.sleep(max(0, due - time.monotonic()))
            try:
                if time.monotonic() > start + 2 * seconds:
                    raise TimeoutError("hopelessly behind")
                bot.take_turn()
            except Exception as error:
                errors.append(error)
            waits.append((1000 * (time.monotonic() - due), due - start))
            due += every

    def first_due(number: int) -> float:
        """Spread evenly within a round of turns too, so that the bots do not fall into step."""
        rounds = max(1, round(arriving / every))
        size = math.ceil(len(bots) / rounds)  # of the group that arrives in one round
        group, place = divmod(number, size)
        return every * (group + (place + group / rounds) / size)

    with ThreadPoolExecutor(len(bots)) as pool:
        for number, bot in enumerate(bots):
            pool.submit(play, bot, start + first_due(number))
        meanwhile(start + seconds)
    return Waits([ms for ms, _ in waits], errors, [due for _, due in waits])
