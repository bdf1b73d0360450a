"""Six questions on one page to print, or on the projector."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils import timezone
from django.views.decorators.http import require_POST, require_safe

from game.learning import projected_question
from game.models import Classroom
from game.practice import six
from game.practice.starters import world_with_topics
from game.text import is_id
from game.turns.catalogues import catalogue_of
from game.turns.practising import world_for_practice
from game.turns.recollections import knowledge_of
from game.web.lanes import lane
from game.web.teacher_access import class_view
from game.words.sums import in_words

LONGEST_CHOICE_OF_SIX = 200  # characters


def _sheet(classroom: Classroom, chosen: str) -> dict[str, Any]:
    """`chosen` is the day, how many sixes were skipped, and the six keys, with dots between them."""
    day, skipped, *keys = [*chosen.split("."), "", ""]
    world = world_for_practice(classroom.worlds.all())
    questions = six.questions_for(catalogue_of(world).plan, keys, f"{day} {skipped}") if world else []
    return {
        "classroom": classroom,
        "chosen": chosen,
        "questions": [in_words(each) for each in questions],
        "type_size": six.type_size(questions),
        "skip": int(skipped) + 1 if is_id(skipped) else 1,
    }


@lane("chores")
@class_view
@require_safe
def six_page(request: HttpRequest, classroom: Classroom) -> HttpResponse:
    """The choice is kept in the address, so that a reload, the printer and the projector all have the same six."""
    if (sheet := _sheet(classroom, request.GET.get("chosen", "")[:LONGEST_CHOICE_OF_SIX]))["questions"]:
        return render(request, "practice/six.html", sheet)
    bank, today = catalogue_of(world_with_topics(classroom)).plan, timezone.localdate().toordinal()
    skip = int(text) if is_id(text := request.GET.get("skip", "")) else 0
    keys = six.choose(bank, (knowledge_of(each.pk) for each in classroom.pupils()), today, skip)
    return redirect(reverse("six", args=[classroom.pk], query={"chosen": ".".join([str(today), str(skip), *keys])}))


@class_view
@require_POST
def project(request: HttpRequest, classroom: Classroom) -> HttpResponse:
    chosen = request.POST.get("chosen", "")[:LONGEST_CHOICE_OF_SIX]
    if "finish" in request.POST:
        classroom.take_off_screen()
    elif chosen.isprintable() and _sheet(classroom, chosen)["questions"]:
        projected_question.store(classroom, six=chosen, revealed="revealed" in request.POST)
    else:
        return redirect("six", classroom.pk)
    return redirect("projector", classroom.pk)


def on_screen(classroom: Classroom) -> dict[str, Any] | None:
    """The projector's context, if it is showing six questions."""
    stored = projected_question.stored(classroom)
    sheet = _sheet(classroom, stored["six"]) if "six" in stored else None
    return sheet | {"revealed": stored["revealed"]} if sheet and sheet["questions"] else None
