"""The teacher's buttons for a raid."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from django.views.decorators.http import require_POST

from game.errors import NotAllowed
from game.models import Classroom
from game.raids import controls
from game.web.language import use_class_language
from game.web.responses import confirmation, done
from game.web.teacher_access import class_view

ACTIONS = {
    "pause": (controls.pause, gettext_lazy("The raid is paused.")),
    "resume": (controls.resume, gettext_lazy("The raid is on again.")),
}


@class_view
@require_POST
def switch(request: HttpRequest, classroom: Classroom, raid_id: int) -> HttpResponse:
    """Actions set a state rather than toggle it, so a double click is harmless."""
    raid, action = get_object_or_404(classroom.raids, pk=raid_id), request.POST.get("action", "")
    if action == "put_away":
        controls.put_raids_away(classroom)
        return redirect("projector", classroom.pk)
    if action == "close":
        query = "?on_projector" if "on_projector" in request.POST else ""
        return redirect(reverse("raid_close", args=[classroom.pk, raid.pk]) + query)
    if action not in ACTIONS:
        raise NotAllowed(_("That is not something that a raid can do."))
    act, message = ACTIONS[action]
    act(raid)
    if "on_projector" in request.POST:
        return redirect("projector", classroom.pk)
    return done(request, classroom, _("The raid is over.") if raid.ending else str(message))


@class_view
def close(request: HttpRequest, classroom: Classroom, raid_id: int) -> HttpResponse:
    raid, on_projector = get_object_or_404(classroom.raids, pk=raid_id), "on_projector" in request.GET
    if request.method == "POST" or raid.ending:
        controls.close(raid)
        return redirect("projector", classroom.pk) if on_projector else done(request, classroom, _("The raid is over."))
    if on_projector:
        use_class_language(classroom)
    return confirmation(
        request,
        classroom,
        _("Close the raid?"),
        _("Close the raid"),
        _("It ends with no winner, and cannot be taken up again. The answers given in it are kept."),
        _("To stop for a while, pause it instead."),
        way_back="projector" if on_projector else "class",
    )
