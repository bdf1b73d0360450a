"""Beginning and ending a class's starter, and how far the class is with it."""

from typing import Any, NamedTuple

from django.utils import timezone
from django.utils.translation import gettext as _

from game.errors import NotAllowed
from game.learning.most_missed import most_missed_among
from game.models import Answer, Classroom, Starter, World
from game.models.raid import forgotten_before
from game.rules.practice import size_for
from game.turns.catalogues import catalogue_of
from game.turns.lessons import lesson_in
from game.turns.practising import world_for_practice

MISSES_SHOWN = 5


class Progress(NamedTuple):
    """It names nobody, and does not say how many answers were right."""

    starter: Starter
    pupils: int
    joined: int
    finished: int
    done: int  # questions

    @property
    def to_do(self) -> int:
        """By those who have joined, so that absent pupils do not keep the bar from filling."""
        return self.starter.size * max(1, self.joined)

    @property
    def is_running(self) -> bool:
        return self.starter.stage == Starter.Stage.RUNNING

    @property
    def is_over(self) -> bool:
        """The misses appear when everyone has finished, or when the teacher asks for them."""
        return not self.is_running or 0 < self.pupils == self.finished


def world_with_topics(classroom: Classroom) -> World:
    if not (world := world_for_practice(classroom.worlds.all())):
        raise NotAllowed(_("The class has nothing to play. Add a game, under Game."))
    if not catalogue_of(world).plan.topics:
        raise NotAllowed(_("The plan has nothing to ask yet. Add a topic to it first."))
    return world


def check_none_is_under_way(classroom: Classroom) -> None:
    if (so_far := progress(classroom)) and so_far.joined and not so_far.is_over:
        raise NotAllowed(_("Pupils are in the middle of a starter. Finish that one first."))


def start(classroom: Classroom, count: int) -> Starter:
    """The caller must have locked the class's worlds, and put any earlier starter away."""
    world = world_with_topics(classroom)
    if lesson_in(classroom.pk).raid_id:
        raise NotAllowed(_("This class is in a raid already. Close that one first."))
    classroom.lift_pause()
    return Starter.objects.create(world=world, size=size_for(count, catalogue_of(world).plan))


def put_away(classroom: Classroom) -> None:
    """Pupils who are in the middle of it can still finish."""
    Starter.objects.filter(world__classroom=classroom).exclude(stage=Starter.Stage.PUT_AWAY).update(
        stage=Starter.Stage.PUT_AWAY
    )


def progress(classroom: Classroom) -> Progress | None:
    """Of the class's starter, until it is put away or lapses."""
    recent = Starter.objects.filter(world__classroom=classroom, world__visible=True, started_at__gt=forgotten_before())
    if not (starter := recent.exclude(stage=Starter.Stage.PUT_AWAY).last()):
        return None
    pupils = classroom.pupils()
    practices = list(starter.practices.filter(account__in=pupils).only("starter", "menu", "met", "is_retry", "size"))
    done = sum(starter.size if each.is_won else min(each.done, starter.size) for each in practices)
    return Progress(starter, len(pupils), len(practices), sum(each.is_won for each in practices), done)


def screen(progress: Progress) -> dict[str, Any]:
    starter, is_over = progress.starter, progress.is_over
    answers = Answer.objects.filter(practice__starter=starter)
    return {
        "progress": progress,
        "is_over": is_over,
        "missed": most_missed_among(answers, MISSES_SHOWN) if is_over else [],
        "since": timezone.localdate(starter.started_at),
    }
