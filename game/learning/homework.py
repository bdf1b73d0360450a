"""Setting homework, and how far each pupil is with it."""

from collections.abc import Sequence
from datetime import date
from typing import Any, NamedTuple

from django.db import transaction
from django.db.models import Count, Q
from django.utils.translation import ngettext, pgettext_lazy

from game.errors import NotAllowed
from game.i18n.formats import number
from game.library.topics import switch_on
from game.models import Account, Answer, ChangeSet, Homework, Membership, Topic, World
from game.turns.catalogues import catalogue_of

MOST_AT_ONCE = 20  # in a class
STATES = {
    "done": pgettext_lazy("homework", "Done"),
    "started": pgettext_lazy("homework", "Started"),
    "not_started": pgettext_lazy("homework", "Not started"),
    "late": pgettext_lazy("homework", "Late"),
}


class Progress(NamedTuple):
    homework: Homework
    pupil: Account
    asked: int = 0
    right: int = 0
    in_time: int = 0  # right answers given before the deadline

    @property
    def done(self) -> int:
        return min(self.right, self.homework.target)

    @property
    def is_finished(self) -> bool:
        return self.right >= self.homework.target

    @property
    def state(self) -> str:
        if self.in_time >= self.homework.target:
            return "done"
        if self.homework.is_overdue:
            return "late"
        return "started" if self.asked else "not_started"


def progress_of(homework: Homework, pupils: Sequence[Account]) -> list[Progress]:
    """Leaves out pupils who joined the class after the homework was due."""
    if homework.is_overdue:
        newcomers = Membership.objects.filter(classroom=homework.world.classroom_id, joined_at__gte=homework.deadline)
        excused = set(newcomers.values_list("account_id", flat=True))
        pupils = [pupil for pupil in pupils if pupil.pk not in excused]
    answers = Answer.objects.filter(
        world_id=homework.world_id, account__in=pupils, given_at__gte=homework.set_at, given_at__lt=homework.closes_at
    )
    if homework.topics:
        answers = answers.filter(topic_id__in=homework.topics)
    rows = answers.values_list("account_id").annotate(
        asked=Count("pk"),
        rightly=Count("pk", filter=Q(right=True)),
        in_time=Count("pk", filter=Q(right=True, given_at__lt=homework.deadline)),
    )
    counts = {pk: figures for pk, *figures in rows}
    return [Progress(homework, pupil, *counts.get(pupil.pk, ())) for pupil in pupils]


def by_state(homework: Homework, pupils: Sequence[Account]) -> list[tuple[str, str, list[Progress]]]:
    """Each state, its name, and who is in it."""
    everyone = progress_of(homework, pupils)
    return [(key, str(name), [each for each in everyone if each.state == key]) for key, name in STATES.items()]


def of_pupil(pupil: Account, **where: Any) -> list[Progress]:
    """A pupil's homework, unfinished first. Homework that was done in time is left out after its due date."""
    on_offer = Q(world__visible=True, world__classroom__archived_at=None)
    current = Homework.objects.still_counting().filter(on_offer, **where).select_related("world__classroom")
    found = [each for homework in current for each in progress_of(homework, [pupil])]
    shown = [each for each in found if not (each.state == "done" and each.homework.is_overdue)]
    return sorted(shown, key=lambda each: (each.is_finished, each.homework.is_overdue))


def can_be_done(homework: Homework) -> bool:
    on = {topic.id for topic in catalogue_of(homework.world).bank.topics}
    return bool(on.intersection(homework.topics) if homework.topics else on)


@transaction.atomic
def set_homework(
    author: Account, world: World, topics: Sequence[Topic], only_these: bool, target: int, due: date
) -> ChangeSet | None:
    """Switches the topics on, and returns that change set. Identical homework is not set a second time."""
    World.objects.filter(pk=world.pk).lock()
    keys = {topic.ref for topic in topics}
    others = list(Homework.objects.still_counting().filter(world=world))
    needed = {pk for each in others for pk in each.topics}
    rest = [each for each in Topic.objects.filter(world=world) if each.ref not in keys and each.pk not in needed]
    change_set = switch_on(world, author, topics, off=rest if topics and only_these else ())
    ids = [topic.pk for topic in Topic.objects.filter(world=world) if topic.ref in keys]
    if not any((each.topics, each.target, each.due) == (ids, target, due) for each in others):
        if Homework.objects.still_counting().filter(world__classroom=world.classroom_id).count() >= MOST_AT_ONCE:
            text = ngettext(
                "A class can have {most} piece of homework at once.",
                "A class can have {most} pieces of homework at once.",
                MOST_AT_ONCE,
            )
            raise NotAllowed(text.format(most=number(MOST_AT_ONCE)))
        Homework.objects.create(world=world, topics=ids, target=target, due=due)
    return change_set
