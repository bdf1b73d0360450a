"""The links for somebody who is not logged in. They lead back to where that person was going."""

import re
from urllib.parse import urlencode

from django import template

register = template.Library()

WORLD = re.compile(r"/worlds/[-\w]+/")


@register.filter
def next_query(onward: str) -> str:
    return f"?{urlencode({'next': onward})}" if onward else ""


@register.inclusion_tag("accounts/login_links.html", takes_context=True)
def login_links(context: template.RequestContext) -> dict[str, str]:
    world = WORLD.match(context.request.path)
    onward = context.get("join_link") or context.get("next") or (world[0] if world else "")
    return {"query": next_query(onward), "join_link": context.get("join_link") or ""}
