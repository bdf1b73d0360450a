"""Who teaches a class."""

from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from game.classes import co_teachers
from game.classes.forms import ColleagueForm
from game.errors import NotAllowed
from game.models import Classroom
from game.web.access import account_of
from game.web.responses import confirmation, done, posted
from game.web.teacher_access import any_class_view, lead_only
from game.words.names import naming


@any_class_view
def teachers_page(request: HttpRequest, classroom: Classroom) -> HttpResponse:
    form, leads = ColleagueForm(posted(request)), classroom.is_led_by(account_of(request))
    if form.is_bound and not leads:
        raise PermissionDenied
    if form.is_valid():
        try:
            co_teachers.add(classroom, added := form.cleaned_data["colleague"])
        except NotAllowed as refusal:
            form.add_error("colleague", str(refusal))
        else:
            messages.success(request, naming(_("{name} teaches this class too."), name=added.username))
            return redirect("class_teachers", classroom.pk)
    context = {"classroom": classroom, "form": form, "leads": leads, "others": classroom.co_teachers.order_by("key")}
    return render(request, "classes/teachers.html", context)


@any_class_view
@require_POST
def remove(request: HttpRequest, classroom: Classroom, teacher_id: int) -> HttpResponse:
    account = account_of(request)
    if teacher_id != account.pk and not classroom.is_led_by(account):
        raise PermissionDenied
    co_teachers.remove(classroom, get_object_or_404(classroom.co_teachers, pk=teacher_id))
    if teacher_id == account.pk:
        messages.success(request, _("You have left {name}.").format(name=classroom.name))
        return redirect("teach")
    messages.success(request, _("They no longer teach this class."))
    return redirect("class_teachers", classroom.pk)


@any_class_view
@lead_only
def hand_over(request: HttpRequest, classroom: Classroom, teacher_id: int) -> HttpResponse:
    successor = get_object_or_404(classroom.co_teachers, pk=teacher_id)
    names = {"name": successor.username, "lead": classroom.teacher.username}
    if request.method == "POST":
        co_teachers.hand_over(classroom, successor)
        return done(request, classroom, naming(_("{name} now leads this class."), **names))
    return confirmation(
        request,
        classroom,
        naming(_("Hand the class to {name}?"), **names),
        _("Hand it over"),
        naming(_("{name} will choose its teachers, and can delete it."), **names),
        naming(_("{lead} stays on as a co-teacher, and can then leave."), **names),
    )
