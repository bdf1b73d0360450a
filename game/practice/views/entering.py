"""The links that lead into a practice. Each goes back to one that is in progress, so following it twice is safe."""

from typing import Any

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _
from django.views.decorators.http import require_GET

from game.learning.homework import progress_of
from game.models import Classroom, Homework, Starter, World
from game.models.practice import USUAL_SIZE
from game.rules.options import Refused
from game.turns.catalogues import catalogue_of
from game.turns.lessons import lesson_in
from game.turns.practising import start_practice, world_for_practice
from game.web.access import account_of, refuse_former_pupil


def _class_or_404(request: HttpRequest, **which: Any) -> Classroom:
    """A teacher can try their own class's practice."""
    account, classes = account_of(request), Classroom.objects.filter(**which)
    if classroom := classes.attended_by(account).first() or classes.live().taught_by(account).first():
        return classroom
    refuse_former_pupil(request, **which)
    raise Http404


def _back_home(request: HttpRequest, reason: str) -> HttpResponse:
    messages.info(request, reason)
    return redirect("home")


def _enter(request: HttpRequest, world: World | None, size: int, **how: Any) -> HttpResponse:
    try:
        if world and world.visible:
            return redirect(start_practice(account_of(request), world, size, **how))
    except Refused:
        pass
    return _back_home(request, _("There is nothing to practise there just now."))


@login_required
@require_GET
def practise(request: HttpRequest, class_id: int) -> HttpResponse:
    """The whole plan, or with `?topic=` one of its topics."""
    world = world_for_practice(_class_or_404(request, pk=class_id).worlds.all())
    if not world or "topic" not in request.GET:
        return _enter(request, world, USUAL_SIZE)
    topics = [each.id for each in catalogue_of(world).plan.topics if str(each.id) == request.GET["topic"]]
    return _enter(request, world if topics else None, USUAL_SIZE, topics=topics)


@login_required
@require_GET
def do_homework(request: HttpRequest, homework_id: int) -> HttpResponse:
    _class_or_404(request, worlds__homework=homework_id)
    homework = Homework.objects.select_related("world").filter(pk=homework_id).still_counting().first()
    if not homework:
        return _back_home(request, _("That homework is over."))
    left = homework.target - sum(each.done for each in progress_of(homework, [account_of(request)]))
    if not left:
        return _back_home(request, _("You have done that homework."))
    topics = homework.topics or ([] if catalogue_of(homework.world).plan.topics else homework.spare_topics)
    return _enter(request, homework.world, min(left, USUAL_SIZE), topics=topics, repeats=True)


@login_required
@require_GET
def join_starter(request: HttpRequest, starter_id: int) -> HttpResponse:
    classroom = _class_or_404(request, worlds__starters=starter_id)
    starter = Starter.objects.select_related("world").get(pk=starter_id)
    if practice := starter.practices.filter(account=account_of(request)).first():
        return redirect(practice)
    if lesson_in(classroom.pk).starter_id != starter.pk:
        return _back_home(request, _("That starter is over."))
    return _enter(request, starter.world, starter.size, starter=starter)
