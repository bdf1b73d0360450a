from django.conf import settings
from django.contrib import messages
from django.db.models import Count, Q
from django.http import HttpRequest, HttpResponse, HttpResponseNotAllowed
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _

from game.accounts import invitations
from game.accounts.views.login import posted
from game.classes import NotAllowed
from game.classes.forms import NewClassForm
from game.models import Classroom
from game.upkeep.troubles import troubles
from game.web import addresses
from game.web.access import account_of
from game.web.redirects import never_kept
from game.web.teacher_access import owner_only, teachers_only
from game.web.tickets import only_once
from game.worlds import adding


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
                return redirect("class", adding.create_class(account_of(request), **form.cleaned_data).pk)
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
