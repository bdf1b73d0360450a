"""Who can reach the site, for the pages that hand out its address."""

from typing import Any

from django import template
from django.conf import settings

from game.classes import addresses, network_switch

register = template.Library()
register.filter(addresses.reach_of)


@register.simple_tag
def network_state() -> dict[str, Any]:
    """A template calls only those that it shows."""
    return {
        "obstacle": network_switch.obstacle,
        "is_open": network_switch.is_open,
        "failure": network_switch.last_failure,
        "pupils_url": addresses.lan_url,
        "addresses": addresses.on_offer,
        "own_url": settings.LAN_URL,
        "is_everywhere": settings.LAN_EVERYWHERE,
    }
