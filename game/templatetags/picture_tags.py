"""Pictures from the sprite, and QR codes."""

from functools import cache

import segno
from django import template
from django.template.loader import render_to_string
from django.utils.safestring import SafeString

register = template.Library()


@register.simple_tag
@cache
def picture(name: str) -> SafeString:
    """A picture from the sprite. Words always stand beside it, so screen readers skip it."""
    return render_to_string("web/picture.html", {"name": name})


@register.inclusion_tag("web/qr_code.html")
def qr_code(link: str, label: str) -> dict[str, str]:
    squares = segno.make(link, micro=False).svg_inline(
        omitsize=True, light="#fff", svgclass="qr", lineclass=None, border=3
    )
    return {"label": label, "squares": SafeString(squares)}  # segno's own markup, which holds no text
