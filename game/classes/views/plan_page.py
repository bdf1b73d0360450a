"""The page that sets which topics a class is asked. The site's owner has one like it for the public worlds."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _

from game.classes.plan_form import PlanForm
from game.library import editing
from game.library.announcing import announce
from game.library.planning import Plan
from game.library.topic_forms import key_of
from game.library.views.access import library_for
from game.models import Classroom, World
from game.models.plan import STATES
from game.web.access import account_of
from game.web.lanes import lane
from game.web.teacher_access import any_class_view, check_live, owner_only
from game.worlds.changes import Conflict


@lane("chores")
@any_class_view
def class_plan(request: HttpRequest, classroom: Classroom) -> HttpResponse:
    if request.method == "POST":
        check_live(classroom)
    return _plan_page(request, classroom)


@lane("chores")
@owner_only
def site_plan(request: HttpRequest) -> HttpResponse:
    return _plan_page(request, None)


def _plan_page(request: HttpRequest, classroom: Classroom | None) -> HttpResponse:
    teacher, class_id = account_of(request), classroom.pk if classroom else None
    chooser = library_for(teacher, [classroom]) or teacher
    if request.method != "POST":
        return _page(request, classroom, PlanForm(None, Plan(class_id), chooser))
    try:
        with editing.locked():
            form = PlanForm(request.POST, Plan(class_id), chooser)
            change_set = form.plan.commit(teacher) if form.apply() else None
    except Conflict as conflict:
        messages.error(request, str(conflict))
        return redirect(request.path)
    if form.errors:
        return _page(request, classroom, form)
    announce(request, change_set)
    if form.is_missing_some:
        messages.warning(request, _("A topic that you changed has been deleted, or is no longer shared."))
    elif not change_set:
        messages.info(request, _("Nothing needed changing."))
    return redirect(request.path)


def _page(request: HttpRequest, classroom: Classroom | None, form: PlanForm) -> HttpResponse:
    context = {
        "classroom": classroom,
        "plan_key": key_of(classroom),
        "form": form,
        "states": [(key, str(name)) for key, name in STATES.items()],
        "asking": list(World.objects.live().filter(classroom=classroom, asks_questions=True)),
    }
    return render(request, "classes/plan.html", context)
