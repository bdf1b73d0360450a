"""A turn is one row update and one insert, a redirect and a ten-line page."""

import secrets

from django.contrib.auth import get_user_model, login
from django.contrib.auth.decorators import login_required
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import path

from benchmarks.yardstick.models import Counter, Note


def enter(request: HttpRequest) -> HttpResponse:
    user = get_user_model().objects.create_user(secrets.token_hex(8))
    Counter(user_id=user.pk).save()
    login(request, user)
    return redirect("/play/")


@login_required
def play(request: HttpRequest) -> HttpResponse:
    counter = Counter._default_manager.get(user_id=request.user.pk)
    if request.method != "POST":
        return render(request, "play.html", {"counter": counter})
    counter.turn += 1
    with transaction.atomic():
        counter.save(update_fields=["turn"])
        Note(counter=counter, text=request.POST["choice"]).save()
    return redirect("/play/")


urlpatterns = [path("enter/", enter), path("play/", play)]
