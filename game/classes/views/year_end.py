"""The end of the year: archiving a class, bringing it back, and copying it to next year's."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from game.classes import archiving, copying
from game.classes.forms import CopyClassForm
from game.errors import NotAllowed
from game.models import Classroom
from game.web.access import account_of
from game.web.long_work import is_post, long_work
from game.web.responses import done, posted
from game.web.teacher_access import any_class_view, lead_only
from game.web.tickets import Repeated, only_once, refuse_repeat


@long_work(is_post)
@any_class_view
def year_page(request: HttpRequest, classroom: Classroom) -> HttpResponse:
    can_archive = not classroom.archived_at and classroom.is_led_by(account_of(request))
    form = CopyClassForm(posted(request), classroom, can_archive)
    if form.is_valid():
        try:
            return _copy(request, classroom, **form.cleaned_data)
        except NotAllowed as refusal:
            form.add_error(None, str(refusal))
        except Repeated:
            messages.info(request, _("That was sent twice, and done once."))
            return redirect("teach")  # that page lists the new class
    return render(request, "classes/year.html", {"classroom": classroom, "form": form, "can_archive": can_archive})


def _copy(request: HttpRequest, old: Classroom, name: str, archive: bool) -> HttpResponse:
    lead = copying.lead_of_copy(old, account_of(request))
    refuse_repeat(request)
    copying.check_room(old, lead, archive)
    with copying.copied_worlds(old) as copies, only_once(request):
        classroom = copying.make_class(old, copies, lead, name, archive)
    if archive:
        messages.success(request, _("Last year’s class is archived. You will find it under Teach."))
    return done(request, classroom, _("This is the new class. It has its own code, and no pupils yet."))


@any_class_view
@lead_only
@require_POST
def archive_class(request: HttpRequest, classroom: Classroom) -> HttpResponse:
    archiving.archive(classroom)
    return redirect("class", classroom.pk)  # no message, since the class page says that it is archived


@any_class_view
@lead_only
@require_POST
def bring_class_back(request: HttpRequest, classroom: Classroom) -> HttpResponse:
    archiving.bring_back(classroom)
    return done(request, classroom, _("The class is back, as it was. Its code works again."))
