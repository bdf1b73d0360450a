"""Asks before a topic or its last questions go."""

from collections.abc import Collection, Iterable, Iterator

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from game.i18n.formats import number, when
from game.library import sharing
from game.library.editing import have_questions
from game.models import Account, Classroom, Homework, PlanEntry, Topic

NOT_CARRIED = ("csrfmiddlewaretoken", "confirmed")


def confirmation(request: HttpRequest, topic: Topic, title: str, button: str, facts: Iterable[str]) -> HttpResponse:
    """Its form posts again whatever was posted, with `confirmed`."""
    carried = [(name, value) for name, values in request.POST.lists() for value in values if name not in NOT_CARRIED]
    context = {"topic": topic, "title": title, "button": button, "facts": list(facts), "carried": carried}
    return render(request, "library/ask_first.html", context)


def emptying_warnings(teacher: Account, topic: Topic, going: Collection[int]) -> Iterator[str]:
    """What becomes of homework, and of colleagues' classes, when the topic loses its last questions."""
    others, taught = sharing.others_entries(topic), Classroom.objects.taught_by(teacher).in_bulk()
    own = topic.entries.exclude(pk__in=others)
    for homework in Homework.objects.live().filter(world__classroom__in=own.values("classroom")):
        if text := _what_becomes_of(homework, topic, going):
            if classroom := taught.get(homework.world.classroom_id or 0):
                yield text.format(name=classroom.name, day=when(homework.due, "day"))
            else:
                yield _("A colleague’s homework uses this topic, and will have to do without it.")
    if count := len(sharing.in_use(others)):
        text = ngettext(
            "{count} colleague’s class uses it, and keeps a copy.",
            "{count} colleagues’ classes use it, and keep a copy.",
            count,
        )
        yield text.format(count=number(count))


def _what_becomes_of(homework: Homework, topic: Topic, going: Collection[int]) -> str:
    asked = PlanEntry.objects.of(homework.world.classroom_id).asked().values_list("topic_id", flat=True)
    if topic.pk not in (homework.topics or [*asked, *homework.spare_topics]):
        return ""
    if have_questions(homework.topics, going):
        return _("The homework that {name} has for {day} is partly on this topic. It will ask only its other topics.")
    if not have_questions([*asked, *homework.spare_topics], going):
        return _("The homework that {name} has for {day} will have nothing to ask, until you add a topic to the plan.")
    if homework.topics:
        return _(
            "The homework that {name} has for {day} is on this topic. Right answers in any topic will count instead."
        )
    return ""
