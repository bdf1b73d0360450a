"""Where anybody sets their own reading support."""

from urllib.parse import urlencode

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.shortcuts import render
from django.utils.translation import gettext as _

from game.accounts.reading_forms import ReadingForm
from game.accounts.views.login import posted
from game.web.access import account_of
from game.web.redirects import on_this_site


@login_required
def reading_page(request: HttpRequest) -> HttpResponse:
    form, back = ReadingForm(posted(request), account_of(request)), on_this_site(request.GET.get("next", ""))
    if form.is_valid():
        form.save()
        messages.success(request, _("Saved. Every page will look like this, wherever you log in."))
        return HttpResponseRedirect(f"{request.path}?{urlencode({'next': back})}")
    return render(request, "reading/own.html", {"form": form, "back": back})
