"""The owner opens the site to the classroom's network, and closes it again."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods

from game.classes import addresses, network_switch
from game.views.onward import never_kept
from game.views.teach.common import owner_only

WISHES = {"open": True, "close": False}


@owner_only
@require_http_methods(["GET", "HEAD", "POST"])
def switch_network(request: HttpRequest) -> HttpResponse:
    """After a post, the browser waits here until `serve` has acted."""
    if network_switch.obstacle():
        return _back()
    if request.method == "POST":
        return _ask(request)
    if network_switch.is_settled():
        return _back()
    response = render(request, "owner/network_changing.html")
    response["Refresh"] = "1"
    return response


def _ask(request: HttpRequest) -> HttpResponse:
    to_be_open = WISHES.get(request.POST.get("network", ""))
    if to_be_open is None:
        messages.error(request, _("Nothing was changed. Press the button to open or close the site."))
        return redirect("site")
    try:
        network_switch.ask(to_be_open)
    except OSError:
        messages.error(request, _("Nothing was changed, because the data folder cannot be written to."))
        return redirect("site")
    if to_be_open or addresses.reach_of(request.build_absolute_uri()) == "computer":
        return redirect("site_network")
    return never_kept(render(request, "owner/network_closing.html"))  # a redirect would find nobody listening


def _back() -> HttpResponse:
    return redirect(reverse("site") + "#network")
