"""What an old tab or a bookmark finds, once its class has been archived or its pupil removed."""

from django.http import HttpResponse
from django.shortcuts import render
from django_htmx.http import HttpResponseClientRefresh

from game.models import Classroom
from game.web.access import Request, account_of


def archived_notice(request: Request, class_id: int) -> HttpResponse:
    if request.htmx:
        return HttpResponseClientRefresh()  # the whole page goes, and with it whatever it kept asking for
    taught = Classroom.objects.taught_by(account_of(request)).filter(pk=class_id).first()
    return render(request, "web/class_archived.html", {"taught": taught})


def removed_notice(request: Request) -> HttpResponse:
    return HttpResponseClientRefresh() if request.htmx else render(request, "web/removed_from_class.html", status=404)
