"""Setting a pupil's reading support and language for them."""

from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _

from game.accounts.reading_forms import PupilReadingForm
from game.accounts.views.login import posted
from game.classes import pupils
from game.models import Classroom
from game.web.access import account_of
from game.web.teacher_access import any_class_view, membership_or_404


@any_class_view
def pupil_reading(request: HttpRequest, classroom: Classroom, account_id: int) -> HttpResponse:
    pupil = membership_or_404(classroom, account_id).account
    # These follow the account into every class, so they are not for just any teacher whose code it typed.
    if not pupils.may_manage(account_of(request), pupil):
        raise PermissionDenied
    form = PupilReadingForm(posted(request), pupil)
    if form.is_valid():
        form.save()
        messages.success(request, _("Saved. The pupil will see it when they next open or reload a page."))
        return redirect("pupil", classroom.pk, pupil.pk)
    return render(request, "reading/pupil.html", {"classroom": classroom, "pupil": pupil, "form": form})
