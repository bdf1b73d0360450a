"""Setting homework, and how far each pupil is with it."""

from collections.abc import Sequence
from datetime import date
from typing import Any, NamedTuple

from django.db.models import Count, Q
from django.urls import reverse
from django.utils.translation import ngettext, pgettext_lazy

from game.errors import NotAllowed
from game.i18n.formats import number
from game.library import editing
from game.models import Account, Answer, Homework, Membership, PlanEntry, Topic, World
from game.questions.bank import Bank
from game.turns.catalogues import catalogue_of
from game.turns.lessons import lesson_in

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

    def practice_address(self) -> str:
        return reverse("homework_practice", args=[self.homework.pk])

    def address(self) -> str:
        """Where to do it. While Today's world is in force, the class's other worlds are held."""
        world = self.homework.world
        today = lesson_in(world.classroom.pk).today if world.classroom and world.classroom.today_until else None
        return reverse("world", args=[today.slug if today else world.slug])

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
        world__classroom=homework.world.classroom_id,
        account__in=pupils,
        pk__gt=homework.after_answer,
        given_at__lt=homework.closes_at,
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
    catalogue = catalogue_of(homework.world)
    if not homework.topics and catalogue.plan.topics:
        return True
    return bool(Bank.of(catalogue.sources(homework.topics or homework.spare_topics), {}).topics)


def set_homework(world: World, topics: Sequence[Topic], target: int, due: date) -> None:
    """Identical homework is not set a second time."""
    with editing.locked():
        others = list(Homework.objects.still_counting().filter(world__classroom=world.classroom_id))
        values = _topic_values(world, topics) | {"target": target, "due": due}
        if any(
            (each.world_id, each.topics, each.target, each.due) == (world.pk, values["topics"], target, due)
            for each in others
        ):
            return
        if len(others) >= MOST_AT_ONCE:
            text = ngettext(
                "A class can have {most} piece of homework at once.",
                "A class can have {most} pieces of homework at once.",
                MOST_AT_ONCE,
            )
            raise NotAllowed(text.format(most=number(MOST_AT_ONCE)))
        Homework.objects.create(world=world, **values)


def change_homework(homework: Homework, topics: Sequence[Topic], target: int, due: date) -> None:
    with editing.locked():
        values = _topic_values(homework.world, topics)
        # A topic that has been deleted has no box to tick, but the answers that were given in it still count.
        deleted = set(homework.topics) - set(Topic.objects.filter(pk__in=homework.topics).values_list("pk", flat=True))
        values["topics"] += sorted(deleted) if topics else []
        values["spare_topics"] = values["spare_topics"] or homework.spare_topics
        values["lost_topics"] = [] if topics else homework.lost_topics
        Homework.objects.filter(pk=homework.pk).update(target=target, due=due, **values)


def _topic_values(world: World, topics: Sequence[Topic]) -> dict[str, Any]:
    """Each topic gets an entry in the plan, if only an “off” one, since that is how a world finds its questions."""
    PlanEntry.objects.bulk_create([PlanEntry.blank(world.classroom_id, each) for each in topics], ignore_conflicts=True)
    asked = PlanEntry.objects.of(world.classroom_id).asked().values_list("topic_id", flat=True)
    return {"topics": sorted(each.pk for each in topics), "spare_topics": [] if topics else list(asked)}
