"""Who can reach the site, for the pages that hand out its address."""

from functools import partial
from typing import Any

from django import template
from django.conf import settings
from django.http import HttpRequest

from game.accounts import strangers
from game.upkeep import network_switch
from game.web import addresses

register = template.Library()
register.filter(addresses.scope_of_url)


@register.simple_tag(takes_context=True)
def network_state(context: template.RequestContext) -> dict[str, Any]:
    """The slower values are callables, so that a template computes only those that it shows."""
    reach = settings.REACH
    return {
        "reach": reach,
        "obstacle": network_switch.obstacle(reach),
        "failure": network_switch.last_failure,
        "remembered": network_switch.remembered,
        "pupils_url": partial(addresses.lan_url, reach),
        "staff_url": partial(_staff_url, context.request),
        "open": partial(addresses.on_offer, reach),
        "closed": lambda: [each for each in addresses.lan_addresses() if each.host not in reach.only_at],
        "welcomes_strangers": strangers.are_welcome,
        "strangers_by_setting": settings.CLASSES_ONLY is not None,
    }


def _staff_url(request: HttpRequest) -> str:
    return addresses.for_staff(addresses.site_address(request), settings.REACH)
