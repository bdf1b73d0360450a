"""What `serve` prints about where the site is."""

from collections.abc import Iterator

from django.conf import settings

from game.upkeep import network_switch
from game.web import addresses
from game.web.reach import Reach


def own_url(reach: Reach) -> str:
    """The URL that the owner opens on the server's own computer."""
    url = settings.SITE_URL or reach.own_url
    return url if addresses.scope_of_url(url) == "computer" else addresses.for_staff(url, reach)


def network_report(reach: Reach) -> Iterator[str]:
    page, obstacle = f"{own_url(reach)}/teach/site/", network_switch.obstacle(reach)
    if obstacle in ("", "--lan") and (failure := network_switch.last_failure()):
        yield f"The site could not be opened to the network. {failure}"
    if not obstacle:
        if reach.lan:
            yield f"The owner has opened the site to this network, and can close it at {page}"
        else:
            yield f"Only this computer can reach the site. The owner can open it to pupils at {page}"
    elif obstacle == "--lan" and not reach.lan:
        yield "Only this computer can reach the site, until it is on a network where the site was opened."
    url, others = addresses.lan_url(reach), addresses.on_offer(reach)[1:]
    if reach.lan:
        yield f"Pupils go to {url}/join/"
        for other in others:
            yield f"  or, on {other.network}, http://{other.host}:{reach.port}/join/"
        if others:
            yield "  If pupils cannot open the first, pick another on the class page."
    if reach.https_port:
        staff_url = addresses.for_staff(settings.SITE_URL or url or reach.own_url, reach)
        yield f"Teachers on other computers go to {staff_url}/"
        yield f"  Its certificate's SHA-256 fingerprint is {reach.fingerprint}"
