"""The teacher's buttons for a starter."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from game.models import Classroom, Starter
from game.web.responses import done
from game.web.teacher_access import class_view


@class_view
@require_POST
def end_starter(request: HttpRequest, classroom: Classroom, starter_id: int) -> HttpResponse:
    """A starter only moves on to a later stage, so a double click or an old tab is harmless."""
    starter = get_object_or_404(Starter, world__classroom=classroom, pk=starter_id)
    row = Starter.objects.filter(pk=starter.pk)
    if "finish" not in request.POST:
        row.filter(stage=Starter.Stage.RUNNING).update(stage=Starter.Stage.GOING_THROUGH)
        classroom.take_off_screen()
        return redirect("projector", classroom.pk)
    row.update(stage=Starter.Stage.PUT_AWAY)
    if "on_projector" in request.POST:
        return redirect("projector", classroom.pk)
    return done(request, classroom, _("The starter is over. Pupils who have begun can still finish."))
