from django.conf import settings
from django.contrib import messages
from django.db.models import Count, Q
from django.http import HttpRequest, HttpResponse, HttpResponseNotAllowed
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _

from game.accounts import invitations
from game.classes import NotAllowed, addresses, setup
from game.forms.classes import NewClassForm
from game.forms.tickets import only_once
from game.models import Classroom
from game.upkeep.troubles import troubles
from game.views.access import account_of
from game.views.accounts import posted
from game.views.onward import never_kept
from game.views.teach.common import owner_only, teachers_only


@teachers_only
def teacher_home(request: HttpRequest) -> HttpResponse:
    teacher = account_of(request)
    classes = (
        Classroom.objects.taught_by(teacher)
        .annotate(pupil_count=Count("memberships", filter=Q(memberships__removed=False)))
        .select_related("teacher")
    )
    own = set(Classroom.objects.led_or_shared_by(teacher).values_list("pk", flat=True))
    live = classes.live().prefetch_related("worlds").order_by("name", "pk")
    context = {
        "classes": [each for each in live if each.pk in own],
        "others": [each for each in live if each.pk not in own],
        "archived": classes.archived().order_by("-archived_at"),
        "unused_invitations": invitations.unused().count(),
        "troubles": troubles() if teacher.is_superuser else [],
    }
    return render(request, "teach/home.html", context)


@teachers_only
def new_class(request: HttpRequest) -> HttpResponse:
    form = NewClassForm(posted(request))
    if form.is_valid():
        try:
            with only_once(request):
                return redirect("class", setup.create_class(account_of(request), **form.cleaned_data).pk)
        except NotAllowed as refusal:
            form.add_error(None, str(refusal))
    return render(request, "teach/new_class.html", {"form": form})


@owner_only
def invite_teacher(request: HttpRequest) -> HttpResponse:
    if request.method != "POST":
        return HttpResponseNotAllowed(["POST"])
    if "cancel" in request.POST:
        invitations.unused().delete()
        messages.success(request, _("The unused invitations no longer work."))
        return redirect("teach")
    link = addresses.for_staff(addresses.site_address(request), settings.REACH) + reverse(
        "invitation", args=[invitations.invite()]
    )
    return never_kept(render(request, "teach/invitation.html", {"link": link, "days": invitations.LIFETIME.days}))
