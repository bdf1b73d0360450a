"""Asks before a topic or its last questions go."""

from collections.abc import Iterable, Iterator

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _

from game.i18n.formats import when
from game.models import Account, Classroom, Homework, Topic

NOT_CARRIED = ("csrfmiddlewaretoken", "confirmed")


def confirmation(request: HttpRequest, topic: Topic, title: str, button: str, facts: Iterable[str]) -> HttpResponse:
    """Its form posts again whatever was posted, with `confirmed`."""
    carried = [(name, value) for name, values in request.POST.lists() for value in values if name not in NOT_CARRIED]
    context = {"topic": topic, "title": title, "button": button, "facts": list(facts), "carried": carried}
    return render(request, "library/ask_first.html", context)


def homework_warnings(teacher: Account, stranded: list[Homework], thinned: Iterable[Homework] = ()) -> Iterator[str]:
    """`stranded` would have no topic left, and `thinned` would have others. A colleague's class is not named."""
    taught = Classroom.objects.taught_by(teacher).in_bulk()
    for homework in [*stranded, *thinned]:
        if not (classroom := taught.get(homework.world.classroom_id or 0)):
            yield _("A colleague’s homework is on this topic. Right answers in any topic will count for it instead.")
            continue
        if homework in stranded:
            text = _(
                "The homework that {name} has for {day} is on this topic. "
                "Right answers in any topic will count for it instead, so keep some in the plan."
            )
        else:
            text = _(
                "The homework that {name} has for {day} is partly on this topic. It will ask only its other topics."
            )
        yield text.format(name=classroom.name, day=when(homework.due, "day"))
