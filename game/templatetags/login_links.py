"""The links for somebody who is not logged in. They lead back to where that person was going."""

import re
from urllib.parse import urlencode

from django import template

register = template.Library()

WORLD = re.compile(r"/worlds/[-\w]+/")


@register.filter
def next_query(next_url: str) -> str:
    return f"?{urlencode({'next': next_url})}" if next_url else ""


@register.inclusion_tag("accounts/login_links.html", takes_context=True)
def login_links(context: template.RequestContext) -> dict[str, str]:
    world = WORLD.match(context.request.path)
    next_url = context.get("join_link") or context.get("next") or (world[0] if world else "")
    return {"query": next_query(next_url), "join_link": context.get("join_link") or ""}
