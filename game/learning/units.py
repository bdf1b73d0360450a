"""How much of each unit a class is likely to know, week by week."""

from datetime import date, timedelta
from typing import Any, NamedTuple

from django.utils import timezone
from django.utils.translation import gettext as _

from game.library.listing import in_natural_order
from game.models import Account, Classroom
from game.questions.bank import Source
from game.turns.catalogues import catalogue_of
from game.turns.recollections import StoredKnowledge

WEEKS = 16
FADING_FROM = 10  # points below the unit's best week
LEFT, RIGHT, TOP, BOTTOM = 34, 232, 8, 72  # of the chart's plot


class Unit(NamedTuple):
    classroom: Classroom
    topic: Source
    days: list[date]  # Sundays, and then today
    curve: list[int]  # per cent known on each

    @property
    def name(self) -> str:
        return _(self.topic.name) if self.topic.generator else self.topic.name

    @property
    def known(self) -> int:
        return self.curve[-1]

    @property
    def best(self) -> int:
        return max(self.curve)

    @property
    def best_day(self) -> date:
        return self.days[self.curve.index(self.best)]

    @property
    def fall(self) -> int:
        return self.best - self.known

    @property
    def is_fading(self) -> bool:
        return self.fall >= FADING_FROM

    def chart(self) -> dict[str, Any]:
        """Every chart has the same scale, from nothing to 100%, so that units can be compared at a glance."""
        span = self.days[-1] - self.days[0]
        points = [
            (round(LEFT + (RIGHT - LEFT) * ((day - self.days[0]) / span)), round(BOTTOM - (BOTTOM - TOP) * known / 100))
            for day, known in zip(self.days, self.curve, strict=True)
        ]
        return {"line": " ".join(f"{x},{y}" for x, y in points), "end": points[-1][1]}


def units_of(classroom: Classroom, pupils: list[Account]) -> list[Unit]:
    """Each topic that the class is asked, with those not begun last. Answers count wherever they were given."""
    world = classroom.worlds.first() if pupils and not classroom.archived_at else None
    if not (topics := catalogue_of(world).plan.topics if world else ()):
        return []
    today = timezone.localdate()
    days = [*(today - timedelta(days=today.isoweekday(), weeks=back) for back in reversed(range(WEEKS))), today]
    ordinals, curves = [each.toordinal() for each in days], []
    for pupil in pupils:
        stored = StoredKnowledge(pupil.pk)
        curves.append([stored.curve(topic, ordinals) for topic in topics])
        stored.save()
    means = [
        [round(100 * sum(day) / len(pupils)) for day in zip(*topic, strict=True)] for topic in zip(*curves, strict=True)
    ]
    # The chart begins in the week before the class's first answers.
    start = max(0, next((at for at, day in enumerate(zip(*means, strict=True)) if any(day)), WEEKS) - 1)
    units = [Unit(classroom, topic, days[start:], curve[start:]) for topic, curve in zip(topics, means, strict=True)]
    return sorted(units, key=lambda each: (not each.best, in_natural_order(each.name)))


def most_fading(units: list[Unit]) -> Unit | None:
    return max((each for each in units if each.is_fading), key=lambda each: each.fall, default=None)


def most_telling(units: list[Unit], count: int) -> list[Unit]:
    """Those that are now, and then those that have fallen furthest, in the order that they came in."""
    chosen = sorted(range(len(units)), key=lambda at: (not units[at].topic.is_now, -units[at].fall))[:count]
    return [units[at] for at in sorted(chosen)]
