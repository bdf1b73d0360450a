"""The owner chooses who can reach the site: on which networks, and whether strangers can sign up."""

from django.conf import settings
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods, require_POST

from game.accounts import strangers
from game.upkeep import network_switch
from game.web import addresses
from game.web.teacher_access import owner_only


@owner_only
@require_http_methods(["GET", "HEAD", "POST"])
def switch_network(request: HttpRequest) -> HttpResponse:
    """After a post, the browser waits here until `serve` has acted."""
    if network_switch.obstacle(settings.REACH):
        return _back()
    if request.method == "POST":
        return _ask(request)
    if network_switch.request() is None:
        return _back()
    return render(request, "upkeep/network_changing.html")


def _ask(request: HttpRequest) -> HttpResponse:
    wish, ticked = request.POST.get("network"), request.POST.getlist("host")
    hosts = [each.host for each in addresses.lan_addresses() if wish == "open" and each.host in ticked]
    if wish != "close" and not hosts:
        messages.error(request, _("Nothing was changed. Choose a network that this computer is on now."))
        return redirect("site")
    try:
        network_switch.ask(hosts)
    except OSError:
        messages.error(request, _("Nothing was changed, because the data folder cannot be written to."))
        return redirect("site")
    if hosts or addresses.scope_of_url(request.build_absolute_uri()) == "computer":
        return redirect("site_network")
    return render(request, "upkeep/network_closing.html")  # a redirect would find nobody listening


def _back() -> HttpResponse:
    return redirect(reverse("site") + "#network")


@owner_only
@require_POST
def switch_strangers(request: HttpRequest) -> HttpResponse:
    if settings.CLASSES_ONLY is None:
        strangers.welcome(request.POST.get("strangers") == "welcome")
    return redirect(reverse("site") + "#strangers")
